package mapimage

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"sync"

	"github.com/klauspost/compress/zlib"
)

// packers are kept, since each has large tables. The standard library's encoder takes several times as
// long for a file as small, and would be most of the cost of a report.
var packers = sync.Pool{New: func() any {
	const level = 6
	packer, _ := zlib.NewWriterLevel(nil, level) // the level is a valid one
	return packer
}}

// encode writes a PNG file with a palette.
func encode(img *image.Paletted) []byte {
	var pixels bytes.Buffer
	packer := packers.Get().(*zlib.Writer)
	defer packers.Put(packer)
	packer.Reset(&pixels)
	row := make([]byte, 1+img.Rect.Dx()) // it starts with 0, for no filter
	for y := range img.Rect.Dy() {
		copy(row[1:], img.Pix[y*img.Stride:])
		_, _ = packer.Write(row) // a buffer takes all
	}
	_ = packer.Close()

	const depth, withPalette = 8, 3
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(img.Rect.Dx())), uint32(img.Rect.Dy()))
	var palette []byte
	for _, c := range img.Palette {
		r, g, b, _ := c.RGBA()
		palette = append(palette, byte(r>>8), byte(g>>8), byte(b>>8))
	}
	file := append(make([]byte, 0, pixels.Len()+1024), "\x89PNG\r\n\x1a\n"...)
	for _, chunk := range []struct {
		name string
		data []byte
	}{{"IHDR", append(header, depth, withPalette, 0, 0, 0)}, {"PLTE", palette}, {"IDAT", pixels.Bytes()}, {"IEND", nil}} {
		file = binary.BigEndian.AppendUint32(file, uint32(len(chunk.data)))
		start := len(file)
		file = append(append(file, chunk.name...), chunk.data...)
		file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
	}
	return file
}
