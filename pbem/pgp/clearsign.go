package pgp

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// The lines that frame a clear-signed text (RFC 9580 7.1).
const (
	BeginSignedMessage = "-----BEGIN PGP SIGNED MESSAGE-----"
	BeginSignature     = "-----BEGIN PGP SIGNATURE-----"
	EndSignature       = "-----END PGP SIGNATURE-----"
)

// ClearSign returns text, still readable, inside a signature. Spaces at the
// ends of lines are dropped, since this form cannot sign them.
func (k *PrivateKey) ClearSign(text string, now time.Time) (string, error) {
	lines := trimmedLines(strings.TrimSuffix(text, "\n"))
	signature, err := k.sign([]byte(strings.Join(lines, "\r\n")), now, true)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s\nHash: %s\n\n", BeginSignedMessage, strings.Replace(signature.Hash.String(), "SHA-", "SHA", 1))
	for _, line := range lines {
		if strings.HasPrefix(line, "-") || strings.HasPrefix(line, "From ") {
			out.WriteString("- ")
		}
		out.WriteString(line + "\n")
	}
	return out.String() + signature.Armoured(), nil
}

var clearSignHeader = regexp.MustCompile(`^(Hash|Charset|Comment|Version): `)

// ParseClearSigned reads a block that begins with BeginSignedMessage. The text
// is in the result's Signed field, with CRLF line ends.
//
// Unlike the library's reader it accepts what mail programs add without
// touching the signed text: trailing spaces and a Charset header.
func ParseClearSigned(block []byte) (*Signature, error) {
	lines := trimmedLines(strings.TrimPrefix(string(block), "\uFEFF"))
	if lines[0] != BeginSignedMessage {
		return nil, damaged(errors.New("its BEGIN PGP SIGNED MESSAGE line is broken"))
	}
	lines = lines[1:]
	for len(lines) > 0 && clearSignHeader.MatchString(lines[0]) {
		lines = lines[1:]
	}
	if len(lines) == 0 || lines[0] != "" {
		return nil, damaged(errors.New("no empty line follows its Hash line"))
	}
	lines = lines[1:]
	for i, line := range lines {
		if line == BeginSignature {
			return ParseSignature([]byte(strings.Join(lines[:i], "\r\n")), []byte(strings.Join(lines[i:], "\n")))
		}
		lines[i] = strings.TrimPrefix(line, "- ")
	}
	return nil, damaged(errors.New("its BEGIN PGP SIGNATURE line is missing"))
}

func trimmedLines(text string) []string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return lines
}
