@param String code
$unsafe{"<script>" + code + "</script>"}
