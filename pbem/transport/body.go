package transport

import (
	"bytes"
	"io"
)

// writeBody sends a mail after DATA. The library looks at one byte at a time, for line ends
// to mend and dots to double, which costs more than encrypting them. A mail that has neither
// goes straight to the connection, unless the library has put TLS over that.
func (s *Sender) writeBody(data io.WriteCloser, raw []byte) error {
	const lineEnd = "\r\n"
	if s.account.Security != StartTLS && len(raw) > len(lineEnd) && needsNoMending(raw) {
		// The library is left the last line's end, so that it knows a line to have ended.
		if _, err := s.conn.Write(raw[:len(raw)-len(lineEnd)]); err != nil {
			return err
		}
		raw = []byte(lineEnd)
	}
	if _, err := data.Write(raw); err != nil {
		return err
	}
	return data.Close()
}

// needsNoMending reports whether every line ends in CRLF, and none starts with a dot (RFC 5321 4.5.2).
func needsNoMending(raw []byte) bool {
	for line := range bytes.Lines(raw) {
		if line[0] == '.' || !bytes.HasSuffix(line, []byte("\r\n")) {
			return false
		}
	}
	return true
}
