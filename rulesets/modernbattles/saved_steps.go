package modernbattles

import (
	"encoding/json"
	"fmt"

	"github.com/umpire/umpire/engine/orders"
)

// A record may hold a saved game, and its host may have written anything there. These
// steps have figures that size a search, so they are checked as they are loaded.

// longestRetreat is that of the result D4.
const longestRetreat = 4

// mostStrength is above what all the units of a scenario could add up to.
const mostStrength = 100 * mostUnits

func (s *retreatUnits) UnmarshalJSON(data []byte) error {
	type plain retreatUnits
	if err := json.Unmarshal(data, (*plain)(s)); err != nil {
		return err
	}
	if s.Distance < 0 || s.Distance > longestRetreat || len(s.Units) > mostUnits {
		return fmt.Errorf("no combat makes %s retreat %s", orders.Counted(len(s.Units), "unit"), orders.Counted(s.Distance, "hex"))
	}
	return nil
}

func (c *retreatChoice) UnmarshalJSON(data []byte) error {
	return (*retreatUnits)(c).UnmarshalJSON(data)
}

func (l *losses) UnmarshalJSON(data []byte) error {
	type plain losses
	if err := json.Unmarshal(data, (*plain)(l)); err != nil {
		return err
	}
	if l.Need > mostStrength || len(l.Units) > mostUnits {
		return fmt.Errorf("no combat takes a strength of %d from %s", l.Need, orders.Counted(len(l.Units), "unit"))
	}
	return nil
}
