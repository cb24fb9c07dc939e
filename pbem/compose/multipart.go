package compose

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// multipartEntity takes its boundary from a hash of the parts, which therefore
// cannot contain it.
func multipartEntity(contentType string, parts ...[]byte) []byte {
	size := 0
	for _, part := range parts {
		size += len(part) + framing
	}
	m := newMultipart("", contentType, boundaryFrom(parts...), size)
	for _, part := range parts {
		m.add(part)
	}
	return m.close()
}

func boundaryFrom(texts ...[]byte) string {
	digest := sha256.New()
	for _, text := range texts {
		digest.Write(text)
	}
	return "=_" + hex.EncodeToString(digest.Sum(nil)[:16])
}

// multipart is such an entity as it is being written.
type multipart struct {
	out      []byte
	boundary string
}

// framing is what a part adds to its size, at most.
const framing = 200

// newMultipart begins one below some other fields, with room for parts of about a size.
func newMultipart(fields, contentType, boundary string, size int) multipart {
	fields += field("Content-Type", contentType+`; boundary="`+boundary+`"`)
	return multipart{append(make([]byte, 0, len(fields)+size+2*framing), fields...), boundary}
}

func (m *multipart) add(part []byte) {
	m.out = append(append(m.out, "\r\n--"+m.boundary+"\r\n"...), part...)
}

func (m *multipart) addArmour(contentType, armoured string) {
	m.add([]byte(field("Content-Type", contentType) + "\r\n"))
	for line := range strings.Lines(armoured) {
		m.out = append(append(m.out, strings.TrimSuffix(line, "\n")...), "\r\n"...)
	}
}

func (m *multipart) close() []byte { return append(m.out, "\r\n--"+m.boundary+"--\r\n"...) }
