/** Runs a scenario with many seeds, and draws the outcomes as they come in. */
class Outcomes {
  static SEEDS = 1000;
  static BINS = 40;

  /** @param onSeed hears the seed of a run that the student wants to watch */
  constructor(root, onSeed) {
    this.onSeed = onSeed;
    [this.progress, this.summary, this.chart, this.caption] = ["progress", "[role=status]", ".histogram", "small"].map(part => root.querySelector(part));
    this.progress.max = Outcomes.SEEDS;
  }

  clear() {
    this.engine?.stop();
    this.progress.hidden = true;
    this.summary.textContent = this.caption.textContent = "";
    this.chart.replaceChildren();
  }

  async run(tree) {
    this.clear();
    this.engine = new Engine();
    this.progress.hidden = false;
    const rows = [];
    for (let batch = 1; rows.length < Outcomes.SEEDS; batch = Math.min(2 * batch, 25)) {
      this.progress.value = rows.length;
      const answer = await this.engine.call("measure", tree, rows.length + 1, Math.min(batch, Outcomes.SEEDS - rows.length));
      rows.push(...answer.rows);
      this.draw(rows);
    }
    this.engine.stop();
    this.progress.hidden = true;
  }

  draw(rows) {
    const share = test => `${(100 * rows.filter(test).length / rows.length).toFixed(1)}%`;
    const ofCache = "db_peak_qps" in rows[0];
    const shares = [
      ...ofCache && !rows.some(row => "sdown_ms" in row) ? [] : [
        `the vote split in ${share(row => row.split_vote)}`, `no failover came in ${share(row => !("failover_ms" in row))}`],
      "writes_lost" in rows[0] && `writes were lost in ${share(row => row.writes_lost > 0)}`,
      ofCache && `reads were refused in ${share(row => row.reads_refused > 0)}`];
    this.summary.textContent = `${rows.length} runs: ${shares.filter(Boolean).join(", ")}.`;
    this.caption.textContent = `Runs by ${ofCache ? "the database's peak queries a second" : "the time from the first fault to the failover"}. Press a bar to watch one of its runs.`;

    const valueOf = row => ofCache ? row.db_peak_qps : row.failover_ms;
    const values = rows.map(valueOf).filter(value => value !== undefined);
    const [first, last] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
    const width = (last - first + 1) / Outcomes.BINS;
    const nameOf = value => ofCache ? value.toFixed(0) : seconds(1000 * value, width < 20 ? 2 : 1);
    const bins = Array.from({length: Outcomes.BINS}, (_, i) => ({name: values.length ? nameOf(first + i * width) : "", rows: []}));
    bins.push({name: ofCache ? "" : "never", rows: []});
    for (const row of rows) bins[valueOf(row) === undefined ? Outcomes.BINS : Math.floor((valueOf(row) - first) / width)].rows.push(row);
    const highest = Math.max(...bins.map(bin => bin.rows.length));
    this.chart.replaceChildren(...bins.map((bin, i) => {
      const column = element("div", {"data-name": i === Outcomes.BINS || i % 13 === 0 ? bin.name : ""});
      if (bin.rows.length) column.append(this.bar(bin, highest));
      return column;
    }));
  }

  bar({name, rows}, highest) {
    const title = `${name}: ${rows.length} runs. Watch seed ${rows[0].seed}`;
    const bar = element("button", {type: "button", title, "aria-label": title, style: `height: ${100 * rows.length / highest}%`},
      element("span", {}, rows.length));
    bar.onclick = () => this.onSeed(rows[0].seed);
    return bar;
  }
}
