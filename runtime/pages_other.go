//go:build !linux

package runtime

func preparePages() (stop func()) { return func() {} }
