@import org.sentinelsim.reports.chart.Chart
@import org.sentinelsim.reports.page.Page
@param Page page
@param String name
@param Chart chart
!{String svg = page.draw(name, chart);}
@if(svg.isEmpty())
<p class="missing">Chart not shown: ${chart.title()}</p>
@else
<figure id="chart-${name}" tabindex="0">$unsafe{svg}</figure>
@endif
