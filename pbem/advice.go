package pbem

// adviceRequest handles the queries that a ruleset declares.
func adviceRequest() request { return request{needs: needsGame} }
