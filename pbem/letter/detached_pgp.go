package letter

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/umpire/umpire/pbem/pgp"
)

var errLoneSignature = errors.New("a signature is attached, but not the file that it signs; " +
	"attach both, or run `gpg --clearsign orders.txt` and attach orders.txt.asc alone")

// sibling is one part of a multipart/mixed.
type sibling struct {
	part
	raw, data []byte
	name      string
}

func (s sibling) isSignature() bool {
	kind, _ := s.mediaType()
	// A PNG file starts as a signature packet does, and a reply may carry the report's picture back.
	isPNG := bytes.HasPrefix(s.data, []byte("\x89PNG"))
	return (s.name != "" || kind == "application/pgp-signature") && !isPNG && pgp.IsSignature(s.data)
}

// isLetter reports whether the part could hold orders. Some mail programs sign
// every attachment, the sender's key among them.
func (s sibling) isLetter() bool {
	kind, _ := s.mediaType()
	extension := strings.ToLower(path.Ext(s.name))
	isText := kind == "text/plain" || extension == ".txt" || extension == "" && kind == "application/octet-stream"
	return isText && !bytes.HasPrefix(s.data, []byte("-----BEGIN PGP "))
}

// detached reads multipart/mixed, in which one part may be the signature of
// another, as `gpg --detach-sign` makes.
func (w *walker) detached(children [][]byte, c cover) []reading {
	if c.signature != nil {
		return w.mixed(children, c)
	}
	var siblings, signatures []sibling
	for _, raw := range children {
		s := sibling{raw: raw}
		var err error
		if s.part, err = parsePart(raw); err == nil { // mixed reports what cannot be read
			s.name, _ = s.file()
			s.data, _ = s.decoded()
		}
		if s.isSignature() {
			signatures = append(signatures, s)
		} else {
			siblings = append(siblings, s)
		}
	}
	if len(signatures) == 0 {
		return w.mixed(children, c)
	}
	var readings []reading
	for _, file := range signatures[:min(len(signatures), maxPGPMessages)] {
		signed, i := w.signedSibling(file, siblings, c)
		if readings = append(readings, signed...); i >= 0 {
			siblings = slices.Delete(siblings, i, i+1)
		}
	}
	var rest [][]byte
	for _, s := range siblings {
		rest = append(rest, s.raw)
	}
	return sideBySide(append(readings, w.mixed(rest, c)...), c)
}

// signedSibling reads the part that a signature is for, and says which it was.
func (w *walker) signedSibling(file sibling, siblings []sibling, c cover) ([]reading, int) {
	named := slices.IndexFunc(siblings, func(s sibling) bool {
		return s.name != "" && strings.EqualFold(s.name, strings.TrimSuffix(file.name, path.Ext(file.name)))
	})
	if named >= 0 && !siblings[named].isLetter() {
		return nil, -1
	}
	signature, err := pgp.ParseSignature(nil, file.data)
	if err != nil {
		return []reading{{armoured: true, err: err}}, -1
	}
	read := func(i int) ([]reading, int) {
		_, params := siblings[i].mediaType()
		return []reading{w.inner(signature.Signed, params["charset"], c.signedBy(signature))}, i
	}
	for i, s := range siblings {
		// Some servers relabel PGP/MIME, which signs a part together with its header.
		if signature.Signed = canonical(s.raw); named < 0 && i == 0 && signature.Intact() {
			return w.layer(signature.Signed, c.signedBy(signature)), i
		}
		if named >= 0 && i != named || !s.isLetter() {
			continue
		}
		// Mail changes the line ends of a text file.
		crlf := canonical(s.data)
		for _, signature.Signed = range [][]byte{s.data, crlf, bytes.ReplaceAll(crlf, []byte("\r\n"), []byte("\n"))} {
			if signature.Intact() {
				return read(i)
			}
		}
	}
	if named < 0 {
		return []reading{{armoured: true, err: errLoneSignature}}, -1
	}
	signature.Signed = siblings[named].data
	return read(named)
}
