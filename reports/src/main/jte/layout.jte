@import gg.jte.Content
@import org.sentinelsim.reports.page.Page
@param Page page
@param String kind
@param String title
@param Content content
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<%-- The browser itself refuses any request. The playground's engine needs eval and a worker. --%>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:">
<link rel="icon" href="data:,">
<title>${title} · sentinel-sim</title>
$unsafe{"<style>" + Page.asset("page.css") + "</style>"}
</head>
<body>
<header>
<p class="kind">sentinel-sim · ${kind}</p>
<h1>${title}</h1>
</header>
<main>
${content}
@if(!page.leftOut().isEmpty())
<section id="left-out">
<h2>Left out, to keep this page small</h2>
<ul>@for(String what : page.leftOut())<li>${what}</li>@endfor</ul>
</section>
@endif
</main>
@template.script(code = Page.asset("page.js"))
</body>
</html>
