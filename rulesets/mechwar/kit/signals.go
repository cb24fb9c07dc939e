package kit

var signalKeys []string

// Signals is what a scenario gives to electronic warfare.
type Signals struct{}

// RadioData is what a data sheet says of signals.
type RadioData struct{}

func (t *Type) readRadioData(*traits) {}

func (k *Kit) readSignals() error { return nil }
