/** Runs a scenario with many seeds, and draws the failover times as they come in. */
class Outcomes {
  static SEEDS = 1000;
  static BINS = 40;

  /** @param onSeed hears the seed of a run that the student wants to watch */
  constructor(root, onSeed) {
    this.onSeed = onSeed;
    [this.progress, this.summary, this.chart] = ["progress", "[role=status]", ".histogram"].map(part => root.querySelector(part));
    this.progress.max = Outcomes.SEEDS;
  }

  clear() {
    this.engine?.stop();
    this.progress.hidden = true;
    this.summary.textContent = "";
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
    const share = test => `${(100 * rows.filter(test).length / rows.length).toFixed(1)} %`;
    const never = row => row.failover_ms === undefined;
    this.summary.textContent = `${rows.length} runs: the vote split in ${share(row => row.split_vote)}, no failover came in ${share(never)}`
      + ("writes_lost" in rows[0] ? `, and writes were lost in ${share(row => row.writes_lost > 0)}.` : ".");

    const times = rows.filter(row => !never(row)).map(row => row.failover_ms);
    const [first, last] = times.length ? [Math.min(...times), Math.max(...times)] : [0, 0];
    const width = (last - first + 1) / Outcomes.BINS;
    const digits = width < 20 ? 2 : 1;
    const bins = Array.from({length: Outcomes.BINS}, (_, i) => ({name: seconds(1000 * (first + i * width), digits), rows: []}));
    bins.push({name: "never", rows: []});
    for (const row of rows) bins[never(row) ? Outcomes.BINS : Math.floor((row.failover_ms - first) / width)].rows.push(row);
    const highest = Math.max(...bins.map(bin => bin.rows.length));
    this.chart.replaceChildren(...bins.map((bin, i) => {
      const column = element("div", {"data-name": i === Outcomes.BINS || (times.length && i % 13 === 0) ? bin.name : ""});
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
