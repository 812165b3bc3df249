@import org.sentinelsim.reports.RunReport
@import org.sentinelsim.reports.page.Page
@param Page page
@param RunReport.Simulated view
!{var run = view.run();}
@template.layout(page = page, kind = "simulated run · " + run.scenario().engine() + " · seed " + run.seed(), title = run.scenario().name(), content = @`
@template.notes(notes = page.warnings())
@template.notes(notes = view.violations())
@template.account(account = view.account(), replay = view.replay() == null ? null : @`
<section id="replay">
<h2>Replay</h2>
@template.replay()
</section>
`)
<section id="reproduce">
<h2>Reproduce it</h2>
@if(!run.scenario().description().isEmpty())<p>${run.scenario().description()}</p>@endif
<pre>${view.command()}</pre>
<p>The same build then prints the digest <code>${run.digest()}</code>.</p>
<details><summary>The scenario</summary><pre>${view.scenario()}</pre></details>
</section>
@if(view.replay() != null)
@template.data(id = "recording", tree = view.recording())
<script>new Player(document.getElementById("player")).load(JSON.parse(document.getElementById("recording").textContent));</script>
@endif
`)
