package posix

import (
	"io/fs"
	"math"
	"os"
	"syscall"
	"time"

	"obtype/runtime/fd"
	"obtype/runtime/object"
)

// onPath makes a function of a call that takes a path, and then perhaps a dir_fd.
func onPath(f func(string) error) func(*call) object.Value {
	return func(c *call) object.Value {
		path := c.path(0, "path")
		c.noDirFD(1)
		return c.do(func() error { return f(path) })
	}
}

// onTwoPaths is onPath for a source and a destination; dirFDs are the positions of those arguments.
func onTwoPaths(f func(from, to string) error, dirFDs ...int) func(*call) object.Value {
	return func(c *call) object.Value {
		from, to := c.path(0, "src"), c.path(1, "dst")
		c.noDirFD(dirFDs...)
		return c.do(func() error { return f(from, to) })
	}
}

func workingDir(c *call) (dir string) {
	c.do(func() (err error) { dir, err = syscall.Getwd(); return err })
	return dir
}

func definePaths(d definer) {
	d.constants(map[string]int{"F_OK": 0, "X_OK": 1, "W_OK": 2, "R_OK": 4})
	d.Func("fspath($module, /, path)", "Return the str or bytes that a path stands for.",
		func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
			return fd.FSPath(t, args[0])
		})
	d.add("getcwd(/)", "Return the working directory.", func(c *call) object.Value { return c.named(workingDir(c)) })
	d.add("getcwdb(/)", "Return the working directory as bytes.", func(c *call) object.Value { return c.t.Bytes(workingDir(c)) })
	d.add("chdir(/, path)", "Change the working directory.", onPath(os.Chdir))
	d.add("rmdir(/, path, *, dir_fd=None)", "Remove an empty directory.", onPath(syscall.Rmdir))
	d.add("remove(/, path, *, dir_fd=None)", "Remove a file.", onPath(syscall.Unlink))
	d.add("unlink(/, path, *, dir_fd=None)", "Remove a file.", onPath(syscall.Unlink))
	d.add("rename(/, src, dst, *, src_dir_fd=None, dst_dir_fd=None)", "Rename a file or a directory.", onTwoPaths(rename, 2, 3))
	d.add("replace(/, src, dst, *, src_dir_fd=None, dst_dir_fd=None)", "Rename a file or a directory, replacing what has the new name.", onTwoPaths(syscall.Rename, 2, 3))
	d.add("link(/, src, dst, *, src_dir_fd=None, dst_dir_fd=None, follow_symlinks=True)", "Give a file a second name.", onTwoPaths(os.Link, 2, 3))
	d.add("symlink(/, src, dst, target_is_directory=False, *, dir_fd=None)", "Make dst a symbolic link to src.", onTwoPaths(os.Symlink, 3))
	d.add("readlink(/, path, *, dir_fd=None)", "Return the path that a symbolic link holds.", func(c *call) object.Value {
		var target string
		onPath(func(path string) (err error) { target, err = os.Readlink(path); return err })(c)
		return c.named(target)
	})
	d.add("mkdir(/, path, mode=511, *, dir_fd=None)", "Make a directory.", func(c *call) object.Value {
		path, mode := c.path(0, "path"), c.intOr(1, 0o777)
		c.noDirFD(2)
		return c.do(func() error { return os.Mkdir(path, fileMode(mode)) })
	})
	d.add("chmod(/, path, mode, *, dir_fd=None, follow_symlinks=True)", "Set the permissions of a file.", func(c *call) object.Value {
		path, mode := c.path(0, "path"), c.int(1)
		c.noDirFD(2)
		c.mustFollow(3)
		return c.do(func() error { return os.Chmod(path, fileMode(mode)) })
	})
	d.add("truncate(/, path, length)", "Set the size of a file.", func(c *call) object.Value {
		path, number := c.pathOrFD()
		size := int64(c.size(1))
		if number >= 0 {
			return c.do(func() error { return fd.Truncate(number, size) })
		}
		return c.do(func() error { return os.Truncate(path, size) })
	})
	d.add("access(/, path, mode, *, dir_fd=None, effective_ids=False, follow_symlinks=True)",
		"Return whether a file exists (F_OK), or may be read (R_OK), written (W_OK) or run (X_OK).", func(c *call) object.Value {
			path, mode := c.path(0, "path"), c.int(1)
			c.noDirFD(2)
			if c.mustFollow(4); c.flag(3, false) {
				c.failf(object.NotImplementedError, "access: effective_ids unavailable on this platform")
			}
			return object.Bool(c.err == nil && mayAccess(path, mode))
		})
	d.add("utime(/, path, times=None, *, ns=<unrepresentable>, dir_fd=None, follow_symlinks=True)",
		"Set when a file was last read and written: to times in seconds, to ns in nanoseconds, or to now.", setTimes)
}

// fileMode converts C's permission bits.
func fileMode(mode int) fs.FileMode {
	result := fs.FileMode(mode) & fs.ModePerm
	for bit, flag := range map[int]fs.FileMode{0o4000: fs.ModeSetuid, 0o2000: fs.ModeSetgid, 0o1000: fs.ModeSticky} {
		if mode&bit != 0 {
			result |= flag
		}
	}
	return result
}

func setTimes(c *call) object.Value {
	path, seconds, nanoseconds := c.path(0, "path"), c.args.Opt(1), c.args.Opt(2)
	c.noDirFD(3)
	c.mustFollow(4)
	isPair := func(v object.Value) bool { return v.Exact() == object.KindTuple && v.Tuple().Len() == 2 }
	times := [2]time.Time{time.Now(), time.Now()}
	switch {
	case !seconds.IsNilOrNone() && !nanoseconds.IsNil():
		c.failf(object.ValueError, "utime: you may specify either 'times' or 'ns' but not both")
	case !seconds.IsNilOrNone() && !isPair(seconds):
		c.failf(object.TypeError, "utime: 'times' must be either a tuple of two ints or None")
	case !nanoseconds.IsNil() && !isPair(nanoseconds):
		c.failf(object.TypeError, "utime: 'ns' must be a tuple of two ints")
	case isPair(seconds):
		for i, item := range seconds.Tuple().Items {
			moment, err := c.t.ToFloat(item)
			c.fail(err)
			whole := math.Floor(moment)
			times[i] = time.Unix(int64(whole), int64((moment-whole)*1e9))
		}
	case isPair(nanoseconds):
		for i, item := range nanoseconds.Tuple().Items {
			moment, err := c.t.ToInt(item)
			c.fail(err)
			times[i] = time.Unix(0, int64(moment))
		}
	}
	return c.do(func() error { return os.Chtimes(path, times[0], times[1]) })
}
