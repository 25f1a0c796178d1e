//go:build !linux

package importer

import "unsafe"

func preparePages(unsafe.Pointer) {}
