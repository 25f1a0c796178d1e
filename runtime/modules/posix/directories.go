package posix

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

type dirEntry struct {
	object.Header
	name, path object.Value
	systemPath string
	kind       fs.FileMode
	// stats caches the results of stat, without and with following links.
	stats [2]object.Value
}

// A scanner has read its whole directory at once, so it holds nothing open.
type scanner struct {
	object.Header
	entries []object.Value
}

var (
	dirEntryType = object.Declare[dirEntry]("posix.DirEntry", nil)
	scannerType  = object.Declare[scanner]("posix.ScandirIterator", nil)
)

func init() {
	dirEntryType.Define(defineDirEntry)
	scannerType.Define(defineScanner)
}

// list returns the entries of the directory in the first argument, in the system's order.
func (c *call) list() (dir string, entries []fs.DirEntry) {
	if dir = "."; !c.args.Opt(0).IsNilOrNone() {
		dir = c.pathOr(0, "path", "string, bytes, os.PathLike, integer or None")
	}
	c.do(func() error {
		file, err := os.OpenFile(dir, os.O_RDONLY|directoryOnly, 0)
		if err != nil {
			return err
		}
		entries, err = file.ReadDir(0)
		return errors.Join(err, file.Close())
	})
	return dir, entries
}

func defineDirectories(d definer) {
	d.Type(dirEntryType)
	d.add("listdir(/, path=None)", "Return the names in a directory, in no particular order.", func(c *call) object.Value {
		_, entries := c.list()
		names := make([]object.Value, len(entries))
		for i, entry := range entries {
			names[i] = c.named(entry.Name())
		}
		return c.t.NewList(names).Value()
	})
	d.add("scandir(/, path=None)", "Return an iterator over the entries of a directory.", func(c *call) object.Value {
		dir, entries := c.list()
		if separator := string(os.PathSeparator); !strings.HasSuffix(dir, separator) {
			dir += separator
		}
		s := object.Make[scanner](c.t, scannerType)
		for _, entry := range entries {
			e := object.Make[dirEntry](c.t, dirEntryType)
			e.systemPath, e.kind = dir+entry.Name(), entry.Type()
			e.name, e.path = c.named(entry.Name()), c.named(e.systemPath)
			s.entries = append(s.entries, e.Value())
		}
		return s.Value()
	})
}

func defineScanner(b *object.Builder) {
	b.Slots.Iter = object.SelfIter
	b.Slots.Next = func(_ *object.Thread, self object.Value) (next object.Value, _ error) {
		if s := object.As[scanner](self); len(s.entries) > 0 {
			next, s.entries = s.entries[0], s.entries[1:]
		}
		return next, nil
	}
	finish := func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		object.As[scanner](self).entries = nil
		return object.None, nil
	}
	b.Method("__enter__($self, /)", "Return the iterator.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) { return self, nil })
	b.Method("__exit__($self, /, *args)", "End the iteration.", finish)
	b.Method("close($self, /)", "End the iteration.", finish)
}

func (e *dirEntry) stat(t *object.Thread, follow bool) (object.Value, error) {
	follow = follow && e.kind&fs.ModeSymlink != 0
	cached := &e.stats[object.Bool(follow).Int()]
	if cached.IsNil() {
		info, err := fd.StatPath(e.systemPath, follow)
		if err != nil {
			return object.Nil, exceptions.FromOS(t, err, e.path)
		}
		*cached = newStatResult(t, info)
	}
	return *cached, nil
}

// isOfType makes is_dir or is_file, from Go's name for the type and C's.
func isOfType(kind fs.FileMode, bits int) object.Native {
	return func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		e := object.As[dirEntry](self)
		if follow, err := t.Flag(args.Opt(0), true); err != nil || !follow || e.kind&fs.ModeSymlink == 0 {
			return object.Bool(e.kind == kind), err
		}
		target, err := e.stat(t, true)
		if t.Matches(err, object.FileNotFoundError) {
			return object.False, nil
		} else if err != nil {
			return object.Nil, err
		}
		return object.Bool(target.Tuple().Items[0].Int()&fd.TypeMask == bits), nil
	}
}

func defineDirEntry(b *object.Builder) {
	b.Doc("A name in a directory, as os.scandir gives it.")
	b.Slots.Repr = func(t *object.Thread, self object.Value) (object.Value, error) {
		return t.Sprintf("<DirEntry %s>", object.As[dirEntry](self).name)
	}
	b.Member("name", "The name within the directory.", func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.As[dirEntry](self).name, nil
	}, nil)
	b.Member("path", "The directory that was scanned, joined with the name.", func(_ *object.Thread, self object.Value) (object.Value, error) {
		return object.As[dirEntry](self).path, nil
	}, nil)
	b.Method("is_dir($self, /, *, follow_symlinks=True)", "Return whether this is a directory.", isOfType(fs.ModeDir, fd.TypeDirectory))
	b.Method("is_file($self, /, *, follow_symlinks=True)", "Return whether this is an ordinary file.", isOfType(0, fd.TypeRegular))
	b.Method("is_symlink($self, /)", "Return whether this is a symbolic link.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.Bool(object.As[dirEntry](self).kind&fs.ModeSymlink != 0), nil
	})
	b.Method("is_junction($self, /)", "Return whether this is a Windows junction.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.Bool(moduleName == "nt" && object.As[dirEntry](self).kind&fs.ModeIrregular != 0), nil
	})
	b.Method("stat($self, /, *, follow_symlinks=True)", "Describe the file. The result is cached.", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		follow, err := t.Flag(args.Opt(0), true)
		if err != nil {
			return object.Nil, err
		}
		return object.As[dirEntry](self).stat(t, follow)
	})
	b.Method("inode($self, /)", "Return the number of the file on its device.", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		result, err := object.As[dirEntry](self).stat(t, false)
		if err != nil {
			return object.Nil, err
		}
		return result.Tuple().Items[1], nil
	})
	b.Method("__fspath__($self, /)", "Return the path.", func(_ *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
		return object.As[dirEntry](self).path, nil
	})
	b.Generic()
}
