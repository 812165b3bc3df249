// Runs in a worker, after TeaVM's runtime. The first message is the compiled engine, and each later one a call.
let loading;

onmessage = async ({data}) => {
  if (!loading) {
    loading = TeaVM.wasmGC.load(data);
    return;
  }
  try {
    const {exports} = await loading;
    postMessage(exports[data.name](...data.parameters));
  } catch (error) {
    const unsupported = error instanceof WebAssembly.CompileError;
    postMessage({error: unsupported
      ? "This browser cannot run the simulator, which needs WebAssembly with garbage collection. Please use a newer one."
      : `The simulator failed: ${error.message}`});
  }
};
