@import org.sentinelsim.reports.PlaygroundPage
@import org.sentinelsim.reports.page.Page
@param Page page
@param PlaygroundPage view
@template.layout(page = page, kind = "playground", title = "Break a Redis Sentinel deployment", content = @`
$unsafe{view.above()}
@template.replay()
$unsafe{"<style>" + view.style() + "</style>"}
$unsafe{view.below()}
@template.data(id = "playground", tree = view.data())
@template.script(code = view.script())
`)
