extends Resource
## An inventory that outlasts its level.

var items := []
