//go:build !unix

package hosting

// watchOwner has nothing to do where a new file takes its folder's access list.
func watchOwner(string) (handBack func() error) { return func() error { return nil } }
