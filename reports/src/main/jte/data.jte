@import org.sentinelsim.reports.page.Page
@param String id
@param Object tree
<script type="application/json" id="${id}">$unsafe{Page.json(tree)}</script>
