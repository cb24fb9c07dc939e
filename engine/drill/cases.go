package drill

import (
	"embed"

	"github.com/umpire/umpire/engine"
)

//go:embed cases.txt rulings.txt
var caseFiles embed.FS

// Cases implements engine.Annotated, with just enough of them to try every kind of answer.
func (ruleset) Cases() (engine.Casebook, error) { return engine.ReadCases(caseFiles) }
