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
	stamp []byte
}

// Entry returns the place for a module, which replaces that of the file's last
// version. A version is the source, or other bytes that change when it does.
func (d Dir) Entry(filename string, version []byte, optimize int) Entry {
	if d == "" || executable() == "" {
		return Entry{}
	}
	name, content := sha256.Sum256(fmt.Append(nil, filename, "\x00", optimize)), sha256.Sum256(version)
	return Entry{filepath.Join(string(d), executable(), fmt.Sprintf("%x", name[:16])), content[:]}
}

// Load returns the code that was stored, or nil.
func (e Entry) Load() *bytecode.Code {
	if e.path == "" {
		return nil
	}
	data, err := os.ReadFile(e.path)
	data, current := bytes.CutPrefix(data, e.stamp)
	if err != nil || !current || len(data) < crc32.Size || binary.LittleEndian.Uint32(data) != crc32.ChecksumIEEE(data[crc32.Size:]) {
		return nil
	}
	return decode(data[crc32.Size:])
}

// Store writes code so that no reader sees a part of it.
func (e Entry) Store(code *bytecode.Code) error {
	if e.path == "" {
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
	payload := encode(code)
	_, err = file.Write(slices.Concat(e.stamp, binary.LittleEndian.AppendUint32(nil, crc32.ChecksumIEEE(payload)), payload))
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
