// Package private writes files that only the host's user may read. It must not
// know what is in them.
package private

import "os"

// WriteFile replaces a file whole or not at all, even if the power fails. It
// makes the file's folder if need be.
func WriteFile(path string, data []byte) error {
	return Write(path, func(draft *os.File) error {
		_, err := draft.Write(data)
		return err
	})
}
