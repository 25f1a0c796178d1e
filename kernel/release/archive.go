package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"time"

	"obtype/kernel/setup"
	"obtype/runtime/stdlib"
)

// fixedTime dates every member, so that the same inputs give the same package.
var fixedTime = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

// archive packs a directory in which the program finds the library beside itself.
func archive(c contents) (packed file, err error) {
	name := "obtype-" + setup.Version + "-" + strings.ReplaceAll(c.target, "/", "-")
	files := within(name, slices.Concat([]file{c.program}, within(stdlib.DirName, c.library...), within("licenses", c.licences...))...)
	if c.isWindows() {
		return zipped(name+".zip", files)
	}
	return tarred(name+".tar.gz", files)
}

func (f file) mode() fs.FileMode {
	if f.executable {
		return 0o755
	}
	return 0o644
}

func zipped(name string, files []file) (file, error) {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: fixedTime}
		header.SetMode(f.mode())
		member, err := writer.CreateHeader(header)
		if err != nil {
			return file{}, err
		}
		if _, err := member.Write(f.content); err != nil {
			return file{}, err
		}
	}
	err := writer.Close()
	return file{name: name, content: packed.Bytes()}, err
}

func tarred(name string, files []file) (file, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	writer := tar.NewWriter(compressor)
	for _, f := range files {
		header := &tar.Header{Name: f.name, Mode: int64(f.mode()), Size: int64(len(f.content)), ModTime: fixedTime}
		if err := writer.WriteHeader(header); err != nil {
			return file{}, err
		}
		if _, err := writer.Write(f.content); err != nil {
			return file{}, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return file{name: name, content: packed.Bytes()}, err
}
