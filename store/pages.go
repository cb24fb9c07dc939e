package store

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"os"
)

// bbolt trusts its file. Its own check runs in a goroutine of its own, where a
// wild offset or a loop of pages would kill the process. So the pages are first
// followed here, by plain reads with every bound tested. The layout is that of
// bbolt's file version 2.
const (
	pageHeaderSize, elementSize, bucketHeaderSize, metaSize = 16, 16, 16, 64

	branchPage, leafPage, freelistPage = 0x01, 0x02, 0x10

	bucketElement = 0x01
	longFreelist  = 0xFFFF
	noFreelist    = ^uint64(0)
	boltMagic     = 0xED0CDAED
)

func u16(b []byte) uint64 { return uint64(binary.NativeEndian.Uint16(b)) }
func u32(b []byte) uint64 { return uint64(binary.NativeEndian.Uint32(b)) }
func u64(b []byte) uint64 { return binary.NativeEndian.Uint64(b) }

// header is one of the two meta pages.
type header struct{ pageSize, root, freelist, pages, transaction uint64 }

type pageWalk struct {
	header
	file   *os.File
	met    map[uint64]bool
	faults []error
}

// walkPages returns what is wrong with a file's pages. If nothing is, bbolt can
// read all of it safely.
func walkPages(path string) (faults []error, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	w := &pageWalk{file: file, met: map[uint64]bool{}}
	if !w.readHeaders() {
		return w.faults, nil
	}
	if size := uint64(info.Size()); size/w.pageSize < w.pages {
		return append(w.faults, fmt.Errorf("the file is cut short: it has %d bytes of %d", size, w.pages*w.pageSize)), nil
	}
	w.followFreelist()
	w.follow(w.root, "the list of buckets")
	return w.faults, nil
}

// IsDatabase reports whether a file begins as a store does, sound or not.
func IsDatabase(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return (&pageWalk{file: file}).readHeaders()
}

func (w *pageWalk) headerAt(offset uint64) *header {
	page := make([]byte, pageHeaderSize+metaSize)
	if _, err := w.file.ReadAt(page, int64(offset)); err != nil {
		return nil
	}
	m, sum := page[pageHeaderSize:], fnv.New64a()
	sum.Write(m[:56])
	if u32(m) != boltMagic || sum.Sum64() != u64(m[56:]) || u32(m[8:]) < uint64(len(page)) {
		return nil
	}
	return &header{pageSize: u32(m[8:]), root: u64(m[16:]), freelist: u64(m[32:]), pages: u64(m[40:]), transaction: u64(m[48:])}
}

func (w *pageWalk) readHeaders() (found bool) {
	var second *header
	first := w.headerAt(0)
	for size := uint64(1 << 10); second == nil && size <= 1<<16; size *= 2 {
		second = w.headerAt(size)
	}
	switch {
	case first == nil && second == nil:
		w.faults = append(w.faults, errors.New("it does not begin as a database does"))
		return false
	case first == nil || second == nil:
		w.faults = append(w.faults, errors.New("one of its two header pages is damaged, so its last change may be lost"))
	}
	if first == nil || second != nil && second.transaction > first.transaction {
		first = second
	}
	w.header = *first
	return true
}

func (w *pageWalk) fault(id uint64, of, wrong string) {
	w.faults = append(w.faults, fmt.Errorf("page %d, of %s, %s", id, of, wrong))
}

// read returns a page with those that it runs on into, or nil.
func (w *pageWalk) read(id uint64, of string) []byte {
	if id < 2 || id >= w.pages || w.met[id] {
		w.fault(id, of, "is outside the file, or is used twice")
		return nil
	}
	w.met[id] = true
	page := make([]byte, w.pageSize)
	_, err := w.file.ReadAt(page, int64(id*w.pageSize))
	more := u32(page[12:])
	if err == nil && (u64(page) != id || id+more >= w.pages) {
		w.fault(id, of, "is overwritten")
		return nil
	}
	if err == nil && more > 0 {
		page = make([]byte, (1+more)*w.pageSize)
		_, err = w.file.ReadAt(page, int64(id*w.pageSize))
	}
	if err != nil {
		w.fault(id, of, "cannot be read: "+err.Error())
		return nil
	}
	return page
}

func (w *pageWalk) followFreelist() {
	const of = "the list of free pages"
	if w.freelist == noFreelist {
		return
	}
	page := w.read(w.freelist, of)
	if page == nil {
		return
	}
	count, ids := u16(page[10:]), page[pageHeaderSize:]
	if count == longFreelist {
		count, ids = u64(ids), ids[8:]
	}
	sound := u16(page[8:]) == freelistPage && count <= uint64(len(ids)/8)
	for i := uint64(0); sound && i < count; i++ {
		sound = u64(ids[8*i:]) >= 2 && u64(ids[8*i:]) < w.pages
	}
	if !sound {
		w.fault(w.freelist, of, "is garbled")
	}
}

func (w *pageWalk) follow(id uint64, of string) {
	if page := w.read(id, of); page != nil && !w.followElements(page, of) {
		w.fault(id, of, "is garbled")
	}
}

func (w *pageWalk) followElements(page []byte, of string) (sound bool) {
	kind, count := u16(page[8:]), u16(page[10:])
	if kind != leafPage && (kind != branchPage || count == 0) || pageHeaderSize+count*elementSize > uint64(len(page)) {
		return false
	}
	for i := range count {
		// An element's offsets count from the element itself.
		e := page[pageHeaderSize+i*elementSize:]
		if kind == branchPage {
			if u32(e)+u32(e[4:]) > uint64(len(e)) {
				return false
			}
			w.follow(u64(e[8:]), of)
			continue
		}
		key := u32(e[4:])
		value := key + u32(e[8:])
		end := value + u32(e[12:])
		if end > uint64(len(e)) || key == value {
			return false
		}
		if u32(e)&bucketElement != 0 && !w.followBucket(e[key:value], e[value:end]) {
			return false
		}
	}
	return true
}

// followBucket follows the pages of a bucket. A small one has its only page inline.
func (w *pageWalk) followBucket(name, value []byte) (sound bool) {
	if len(value) < bucketHeaderSize {
		return false
	}
	of := fmt.Sprintf("the bucket %.40q", name)
	if root := u64(value); root != 0 {
		w.follow(root, of)
		return true
	}
	inline := value[bucketHeaderSize:]
	return len(inline) >= pageHeaderSize && u16(inline[8:]) == leafPage && w.followElements(inline, of)
}
