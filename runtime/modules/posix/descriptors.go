package posix

import (
	"os"
	"syscall"

	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/types/structseq"
)

var terminalSize = structseq.Declare(structseq.Description{Name: "os.terminal_size", Doc: "The size of a terminal.", Fields: "columns lines"})

// onFD makes a function of a call that takes only a file descriptor.
func onFD(f func(int) error) func(*call) object.Value {
	return func(c *call) object.Value {
		number := c.int(0)
		return c.do(func() error { return f(number) })
	}
}

func defineDescriptors(d definer) {
	d.constants(map[string]int{
		"O_RDONLY": os.O_RDONLY, "O_WRONLY": os.O_WRONLY, "O_RDWR": os.O_RDWR, "O_APPEND": os.O_APPEND,
		"O_CREAT": os.O_CREATE, "O_EXCL": os.O_EXCL, "O_TRUNC": os.O_TRUNC, "EX_OK": 0,
	})
	d.Type(terminalSize.Spec)
	d.add("open(/, path, flags, mode=511, *, dir_fd=None)", "Open a file, and return its descriptor.", func(c *call) object.Value {
		path, flags, mode := c.path(0, "path"), c.int(1), c.intOr(2, 0o777)
		c.noDirFD(3)
		return c.number(func() (int, error) { return fd.Open(c.t, path, flags, mode) })
	})
	d.add("close(/, fd)", "Close a file descriptor.", onFD(fd.Close))
	d.add("fsync(/, fd)", "Write a file to its disk.", onFD(fd.Sync))
	d.add("closerange(fd_low, fd_high, /)", "Close the descriptors from the first up to the second, ignoring errors.", func(c *call) object.Value {
		for number, end := c.int(0), c.int(1); number < end && c.err == nil; number++ {
			_ = fd.Close(number)
			c.fail(c.t.Poll())
		}
		return object.None
	})
	d.add("dup(fd, /)", "Return another descriptor for a file.", func(c *call) object.Value {
		number := c.int(0)
		return c.number(func() (int, error) { return fd.Dup(number) })
	})
	d.add("pipe(/)", "Return the descriptors of the reading and the writing end of a new pipe.", func(c *call) object.Value {
		var read, write int
		c.do(func() (err error) { read, write, err = fd.Pipe(); return err })
		return c.t.Tuple(c.t.Int(read), c.t.Int(write))
	})
	d.add("read(fd, length, /)", "Read at most length bytes; at the end of the file, none.", read)
	d.add("write(fd, data, /)", "Write bytes, and return how many were written.", func(c *call) object.Value {
		number := c.int(0)
		data, err := c.t.BytesLike(c.args[1])
		c.fail(err)
		return c.number(func() (int, error) { return fd.Write(c.t, number, data) })
	})
	d.add("lseek(fd, position, whence, /)", "Move the position of a file, and return it.", func(c *call) object.Value {
		number, offset, whence := c.int(0), c.size(1), c.int(2)
		return c.number(func() (int, error) {
			position, err := fd.Seek(number, int64(offset), whence)
			return int(position), err
		})
	})
	d.add("ftruncate(fd, length, /)", "Set the size of an open file.", func(c *call) object.Value {
		number, size := c.int(0), c.size(1)
		return c.do(func() error { return fd.Truncate(number, int64(size)) })
	})
	d.add("isatty(fd, /)", "Return whether a descriptor is a terminal.", func(c *call) object.Value { return object.Bool(fd.IsTerminal(c.int(0))) })
	d.add("device_encoding(/, fd)", "Return the encoding of a terminal, or None for anything else.", func(c *call) object.Value {
		if fd.IsTerminal(c.int(0)) {
			return c.t.Str("utf-8")
		}
		return object.None
	})
	d.add("get_terminal_size(fd=1, /)", "Return the size of a terminal.", func(c *call) object.Value {
		number := c.intOr(0, 1)
		var columns, lines int
		c.do(func() (err error) { columns, lines, err = fd.TerminalSize(number); return err })
		return terminalSize.New(c.t, c.t.Int(columns), c.t.Int(lines))
	})
}

func read(c *call) object.Value {
	number, length := c.int(0), c.size(1)
	var data []byte
	c.do(func() error {
		if length < 0 {
			return syscall.EINVAL
		} else if err := c.t.CheckSize(length, 1); err != nil {
			return err
		}
		data = make([]byte, length)
		n, err := fd.Read(c.t, number, data)
		data = data[:max(n, 0)]
		return err
	})
	return c.t.Bytes(string(data))
}
