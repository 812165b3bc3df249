@import java.util.List
@import org.sentinelsim.reports.page.Tile
@param List<Tile> tiles
<dl class="tiles">
@for(Tile tile : tiles)
<div class="${tile.alarming() ? "alarming" : null}"><dt>${tile.label()}</dt><dd>${tile.value()}<small>${tile.detail()}</small></dd></div>
@endfor
</dl>
