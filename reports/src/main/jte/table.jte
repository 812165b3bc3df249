@import org.sentinelsim.reports.page.TextTable
@param TextTable table
@param boolean sortable = false
<div class="more">Scroll sideways for the rest of the table →</div>
<div class="scroll" tabindex="0">
<table data-sortable="${sortable}">
<thead><tr>
@for(int i = 0; i < table.head().size(); i++)
<th scope="col" class="${table.isNumeric(i) ? "number" : null}">@if(sortable)<button type="button">${table.head().get(i)}</button>@else${table.head().get(i)}@endif</th>
@endfor
</tr></thead>
<tbody>
@for(var row : table.rows())
<tr id="${row.anchor().isEmpty() ? null : row.anchor()}" class="${row.repeat() ? "repeat" : null}">@for(TextTable.Cell cell : row.cells())<td data-number="${cell.number()}">${cell.text()}<%--
--%>@if(!cell.command().isEmpty())<details class="command"><summary>${cell.detail()}</summary><code>${cell.command()}</code></details><%--
--%>@elseif(!cell.detail().isEmpty())<small>${cell.detail()}</small>@endif<%--
--%>@if(!cell.lines().isEmpty())@template.links(links = cell.lines())@endif</td>@endfor</tr>
@endfor
</tbody>
</table>
</div>
