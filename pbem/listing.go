package pbem

func listingRequests() []request { return nil }
