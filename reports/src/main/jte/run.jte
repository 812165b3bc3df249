@import org.sentinelsim.reports.RunReport
@import org.sentinelsim.reports.page.Page
@import org.sentinelsim.scenario.OutsideCode
@param Page page
@param RunReport view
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
@if(view.commands() != null)
<section id="commands">
<h2>The application's commands</h2>
@template.table(table = view.commands())
</section>
@endif
<section id="reproduce">
<h2>Reproduce it</h2>
@if(!run.scenario().description().isEmpty())<p>${run.scenario().description()}</p>@endif
@if(!view.command().isEmpty())<pre>${view.command()}</pre>@endif
@if(run.scenario().part(OutsideCode.class).isPresent())
<p>Real code played the application in this run. The scenario has the deployment and every fault, but without that code it runs a modelled client.</p>
@else
<p>The same build then prints the digest <code>${run.digest()}</code>.</p>
@endif
<details><summary>The scenario</summary><pre>${view.scenario()}</pre></details>
</section>
@if(view.replay() != null)
@template.data(id = "recording", tree = view.recording())
<script>new Player(document.getElementById("player")).load(JSON.parse(document.getElementById("recording").textContent));</script>
@endif
`)
