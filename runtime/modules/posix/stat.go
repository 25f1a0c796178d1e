package posix

import (
	"math/big"
	"runtime"

	"obtype/runtime/fd"
	"obtype/runtime/fd/writers"
	"obtype/runtime/object"
	"obtype/runtime/types/structseq"
)

var statResult = structseq.Declare(structseq.Description{
	Name: "os.stat_result", Doc: "What stat says of a file.",
	Fields: "st_mode st_ino st_dev st_nlink st_uid st_gid st_size _ _ _",
	Hidden: "st_atime st_mtime st_ctime st_atime_ns st_mtime_ns st_ctime_ns st_blksize st_blocks st_rdev" + platformStatFields,
	// The times as floats default to the whole seconds.
	Complete: func(values []object.Value) {
		const firstTime, times = 7, 3
		for i := firstTime; i < firstTime+times; i++ {
			if values[i+times].IsNone() {
				values[i+times] = values[i]
			}
		}
	},
})

func newStatResult(t *object.Thread, info fd.Info) object.Value {
	values := []object.Value{
		t.Int(info.Mode), t.Uint64(info.Inode), t.Uint64(info.Device), t.Int(info.Links), t.Int(info.UID), t.Int(info.GID), t.Int64(info.Size),
		15: {}, t.Int64(info.BlockSize), t.Int64(info.Blocks), t.Uint64(info.RawDevice),
	}
	for i, moment := range [...]fd.Time{info.Accessed, info.Modified, info.Changed} {
		exact := big.NewInt(moment.Seconds)
		exact.Add(exact.Mul(exact, big.NewInt(1e9)), big.NewInt(moment.Nanoseconds))
		values[7+i], values[10+i], values[13+i] = t.Int64(moment.Seconds), t.Float(float64(moment.Seconds)+float64(float64(moment.Nanoseconds)*1e-9)), t.BigInt(exact)
	}
	if runtime.GOOS == "windows" {
		values = append(values, t.Int(0), t.Int(0))
	}
	return statResult.New(t, values...)
}

func (c *call) stat(path string, number int, follow bool) object.Value {
	var info fd.Info
	c.do(func() (err error) {
		if number >= 0 {
			info, err = fd.Stat(number)
		} else {
			info, err = fd.StatPath(path, follow)
		}
		return err
	})
	if c.err != nil {
		return object.Nil
	}
	return newStatResult(c.t, info)
}

func defineStat(d definer) {
	d.Type(statResult.Spec)
	d.Set("_have_functions", d.T.NewList([]object.Value{d.T.Str("HAVE_LSTAT"), d.T.Str("HAVE_FTRUNCATE")}).Value())
	d.add("stat(/, path, *, dir_fd=None, follow_symlinks=True)", "Describe a file, given by its path or its descriptor.", func(c *call) object.Value {
		path, number := c.pathOrFD()
		c.noDirFD(1)
		writers.Settle(c.t, path)
		return c.stat(path, number, c.flag(2, true))
	})
	d.add("lstat(/, path, *, dir_fd=None)", "Describe a file, or a symbolic link itself.", func(c *call) object.Value {
		c.noDirFD(1)
		return c.stat(c.path(0, "path"), -1, false)
	})
	d.add("fstat(/, fd)", "Describe an open file.", func(c *call) object.Value {
		c.int(0)
		_, number := c.pathOrFD()
		c.paths = nil
		return c.stat("", number, true)
	})
}
