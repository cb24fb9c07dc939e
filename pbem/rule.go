package pbem

func ruleRequests() []request { return nil }
