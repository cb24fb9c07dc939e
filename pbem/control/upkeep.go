package control

import "net/http"

// Upkeep is the part of a Daemon that looks after its store.
type Upkeep any

func routeUpkeep(*http.ServeMux, Upkeep) {}
