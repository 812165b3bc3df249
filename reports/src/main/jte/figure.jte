@import org.sentinelsim.reports.chart.Chart
@import org.sentinelsim.reports.page.Page
@param Page page
@param String name
@param Chart chart
@param boolean dense = false
<%-- On a phone a dense chart scrolls sideways, and any other gives way to its narrow form. --%>
!{String svg = page.draw(name, chart);}
@if(svg.isEmpty())
<p class="missing">Chart not shown: ${chart.title()}</p>
@elseif(dense || !chart.fitsPhone())
<figure id="chart-${name}" class="dense" tabindex="0">$unsafe{svg}<figcaption>Scroll sideways for the rest →</figcaption></figure>
@else
<figure id="chart-${name}">$unsafe{svg}$unsafe{page.drawNarrow(name, chart)}</figure>
@endif
