@import java.util.List
@param List<String> notes
@for(String note : notes)
<p class="notice">${note}</p>
@endfor
