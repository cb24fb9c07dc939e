package pgp

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/ProtonMail/go-crypto/openpgp/armor"
	openpgp "github.com/ProtonMail/go-crypto/openpgp/v2"
)

// armour always writes the checksum, because GnuPG 2.2 can fail without it. It gives
// what the library does, whose checksum takes longer than encrypting.
func armour(kind string, binary []byte) string {
	const bytesToLine = 48
	var text strings.Builder
	text.Grow(len(binary)*11/8 + 2*len(kind) + 64)
	text.WriteString("-----BEGIN " + kind + "-----\n\n")
	var line [bytesToLine/3*4 + 1]byte
	for chunk := range slices.Chunk(binary, bytesToLine) {
		text.Write(append(base64.StdEncoding.AppendEncode(line[:0], chunk), '\n'))
	}
	text.WriteString("=" + base64.StdEncoding.EncodeToString(checksum(binary)) + "\n-----END " + kind + "-----\n")
	return text.String()
}

// checksum is the CRC-24 of RFC 9580 6.1, kept in the high bytes of a word, and taken
// four bytes at a time.
func checksum(data []byte) []byte {
	crc := uint32(0xB704CE) << 8
	for ; len(data) >= 4; data = data[4:] {
		crc ^= binary.BigEndian.Uint32(data)
		crc = crcTables[3][crc>>24] ^ crcTables[2][byte(crc>>16)] ^ crcTables[1][byte(crc>>8)] ^ crcTables[0][byte(crc)]
	}
	for _, b := range data {
		crc = crc<<8 ^ crcTables[0][byte(crc>>24)^b]
	}
	return binary.BigEndian.AppendUint32(nil, crc)[:3]
}

// crcTables[n] gives the effect of a byte that n more follow.
var crcTables = func() (tables [4][256]uint32) {
	const generator = 0x864CFB << 8
	for b := range 256 {
		crc := uint32(b) << 24
		for n := range tables {
			for range 8 {
				crc = crc<<1 ^ crc>>31*generator
			}
			tables[n][b] = crc
		}
	}
	return tables
}()

// dearmour returns the packets in data, which may be armoured or binary.
func dearmour(data []byte) ([]byte, error) {
	if isBinary(data) {
		return data, nil
	}
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	binary, err := strictlyDearmour(data)
	if err != nil {
		if salvaged := salvage(data); salvaged != nil {
			return salvaged, nil
		}
	}
	return binary, err
}

func strictlyDearmour(data []byte) ([]byte, error) {
	block, err := armor.Decode(bytes.NewReader(data))
	if errors.Is(err, io.EOF) {
		return nil, errors.New("no complete -----BEGIN PGP block")
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(block.Body)
}

const beginAny, endAny = "-----BEGIN PGP ", "-----END PGP "

var firstDigits = regexp.MustCompile(`^[A-Za-z0-9+/]{48,}$`)

// salvage reads armour whose lines a mail program has wrapped, doubled or run
// together, or gives nil. It takes the first long run of base64 for the start
// of the data. A wrong guess fails later, as any damage would.
func salvage(data []byte) []byte {
	_, rest, _ := bytes.Cut(data, []byte(beginAny))
	inside, _, closed := bytes.Cut(rest, []byte(endAny))
	var digits []byte
	for word := range bytes.FieldsSeq(inside) {
		isChecksum := len(word) == 5 && word[0] == '='
		if !isChecksum && (digits != nil || firstDigits.Match(word)) {
			digits = append(digits, word...)
		}
	}
	binary, err := base64.StdEncoding.AppendDecode(nil, digits)
	if !closed || err != nil {
		return nil
	}
	return binary
}

func isBinary(data []byte) bool {
	return len(data) > 0 && data[0]&0x80 != 0 && !bytes.HasPrefix(data, []byte("\uFEFF")) // RFC 9580 4.2: set in every packet tag
}

// blocks cuts a file into its blocks of armour. Any other file is one block.
func blocks(data []byte) [][]byte {
	pieces := bytes.Split(data, []byte(beginAny))
	if isBinary(data) || len(pieces) == 1 {
		return [][]byte{data}
	}
	for i, piece := range pieces {
		pieces[i] = append([]byte(beginAny), piece...)
	}
	return pieces[1:]
}

// Pristine reports whether an armoured public key is exactly as this package
// writes one. The readers overlook a wrong checksum and text around the block,
// which an audit must not.
func Pristine(text string) bool {
	binary, err := dearmour([]byte(text))
	return err == nil && text == armour(openpgp.PublicKeyType, binary)
}
