package compose

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/emersion/go-message"

	"github.com/umpire/umpire/pbem/pgp"
)

// signedEntity follows RFC 3156 5. A text can no more contain a hash of its signature than one of itself.
func signedEntity(fields string, signature *pgp.Signature) []byte {
	micalg := "pgp-" + strings.ToLower(strings.Replace(signature.Hash.String(), "SHA-", "SHA", 1))
	m := newMultipart(fields, `multipart/signed; micalg=`+micalg+`; protocol="application/pgp-signature"`,
		boundaryFrom(signature.Packet), len(signature.Signed)+2*len(signature.Packet))
	m.add(signature.Signed)
	m.addArmour(`application/pgp-signature; name="signature.asc"`, signature.Armoured())
	return m.close()
}

// encryptedEntity follows RFC 3156 4. Armour has no underscore, so any boundary serves.
func encryptedEntity(fields, armoured string) []byte {
	m := newMultipart(fields, `multipart/encrypted; protocol="application/pgp-encrypted"`,
		boundaryFrom([]byte(fields)), len(armoured)+strings.Count(armoured, "\n"))
	m.add([]byte(field("Content-Type", "application/pgp-encrypted") + "\r\nVersion: 1\r\n"))
	m.addArmour(`application/octet-stream; name="encrypted.asc"`, armoured)
	return m.close()
}

// Decrypt turns a PGP/MIME encrypted mail into the mail that it would have been
// without encryption: the same headers, and still signed. Any other mail is
// returned as it is.
func Decrypt(raw []byte, key *pgp.PrivateKey) ([]byte, error) {
	outer, err := message.Read(bytes.NewReader(raw))
	if outer == nil {
		return nil, fmt.Errorf("this is not a mail (%w); save it whole, with its headers, as an .eml file", err)
	}
	if kind, _, _ := outer.Header.ContentType(); kind != "multipart/encrypted" {
		return raw, nil
	}
	sealed, err := secondPart(outer.MultipartReader())
	if err != nil {
		return nil, fmt.Errorf("the encrypted part of the mail is missing or cut short (%w); fetch or save the mail again", err)
	}
	opened, err := pgp.Decrypt(sealed, key)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	for fields := outer.Header.Fields(); fields.Next(); {
		if strings.HasPrefix(strings.ToLower(fields.Key()), "content-") {
			continue
		}
		line, err := fields.Raw()
		if err != nil {
			return nil, fmt.Errorf("the mail's %s header is damaged (%w); fetch or save the mail again", fields.Key(), err)
		}
		out.Write(line)
	}
	if opened.Signature != nil { // RFC 3156 6.2: signed and encrypted in one step
		out.Write(signedEntity("", opened.Signature))
	} else {
		out.Write(opened.Data)
	}
	return out.Bytes(), nil
}

func secondPart(parts message.MultipartReader) ([]byte, error) {
	if parts == nil {
		return nil, errors.New("it has no parts")
	}
	if _, err := parts.NextPart(); err != nil {
		return nil, err
	}
	part, err := parts.NextPart()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(part.Body)
}
