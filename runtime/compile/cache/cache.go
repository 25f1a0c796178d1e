// Package cache keeps compiled modules on disk, as CPython's .pyc files do.
//
// An entry is used only by the executable that wrote it, and only for the
// same version of the source. Whatever goes wrong, the caller just compiles again.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"obtype/runtime/bytecode"
)

// Dir is a directory of compiled modules. The empty Dir keeps nothing.
type Dir string

// UserDir returns the directory in the user's cache.
func UserDir() Dir {
	root, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return Dir(filepath.Join(root, "obtype", "code"))
}

// executable identifies this build of the compiler, or is empty.
var executable = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x-%x", info.ModTime().UnixNano(), info.Size())
})

// Entry is the place for one version of one source file.
type Entry struct {
	path  string // empty if nothing is kept
	stamp [sha256.Size]byte
}

// Entry returns the place for a module, which replaces that of the file's last
// version. A version is the source, or other bytes that change when it does.
func (d Dir) Entry(filename string, version []byte, optimize int) Entry {
	if d == "" || executable() == "" {
		return Entry{}
	}
	name, content := sha256.Sum256(fmt.Append(nil, filename, "\x00", optimize)), sha256.Sum256(version)
	return Entry{filepath.Join(string(d), executable(), fmt.Sprintf("%x", name[:16])), content}
}

// A header starts a file. Its sizes have a checksum of their own, since Load allocates by them.
type header struct {
	stamp                       [sha256.Size]byte
	texts, tree, room, checksum uint32
}

const headerSize = sha256.Size + 5*4

func (h header) bytes() []byte {
	b := append(make([]byte, 0, headerSize), h.stamp[:]...)
	for _, n := range [...]uint32{h.texts, h.tree, h.room, h.checksum} {
		b = binary.LittleEndian.AppendUint32(b, n)
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

// Load returns the code that was stored, or nil. The code and its parts must not be changed.
func (e Entry) Load() *bytecode.Code {
	if e.path == "" {
		return nil
	}
	file, err := openToRead(e.path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	start := make([]byte, headerSize)
	if _, err := io.ReadFull(file, start); err != nil {
		return nil
	}
	number := func(i int) uint32 { return binary.LittleEndian.Uint32(start[sha256.Size+4*i:]) }
	h := header{e.stamp, number(0), number(1), number(2), number(3)}
	if !bytes.Equal(start, h.bytes()) {
		return nil
	}
	block, buffer := make([]byte, int(h.room)+int(h.texts)), treeBuffers.Get().(*[]byte)
	defer treeBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], int(h.tree))
	room, texts, tree := block[:h.room], block[h.room:], (*buffer)[:h.tree]
	for _, part := range [...][]byte{texts, tree} {
		if _, err := io.ReadFull(file, part); err != nil {
			return nil
		}
	}
	if checksum(texts, tree) != h.checksum {
		return nil
	}
	return decode(texts, tree, room)
}

var treeBuffers = sync.Pool{New: func() any { return new([]byte) }}

func checksum(texts, tree []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(texts), crc32.IEEETable, tree)
}

// Store writes code so that no reader sees a part of it.
func (e Entry) Store(code *bytecode.Code) error {
	if e.path == "" {
		return nil
	}
	texts, tree, room := encode(code)
	if max(len(texts), len(tree), room) > math.MaxUint32 {
		return nil
	}
	dir := filepath.Dir(e.path)
	if _, err := os.Stat(dir); err != nil {
		if err := errors.Join(prune(filepath.Dir(dir)), os.MkdirAll(dir, 0o700)); err != nil {
			return err
		}
	}
	file, err := os.CreateTemp(dir, "new")
	if err != nil {
		return err
	}
	h := header{e.stamp, uint32(len(texts)), uint32(len(tree)), uint32(room), checksum(texts, tree)}
	_, err = file.Write(slices.Concat(h.bytes(), texts, tree))
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(file.Name(), e.path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

// maxBuilds is how many executables keep their entries.
const maxBuilds = 12

// prune makes room for another executable's entries by deleting the oldest one's.
func prune(root string) (err error) {
	builds, _ := os.ReadDir(root) // in the order of their times; none if there is no root yet
	for _, build := range builds[:max(len(builds)-maxBuilds+1, 0)] {
		err = errors.Join(err, os.RemoveAll(filepath.Join(root, build.Name())))
	}
	return err
}
