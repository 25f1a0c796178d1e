//go:build unix

package posix

import (
	"os"
	"os/exec"
	"os/user"
	"path"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"obtype/runtime/object"
	"obtype/runtime/types/structseq"
)

const (
	moduleName         = "posix"
	platformStatFields = ""
	directoryOnly      = unix.O_DIRECTORY
)

var (
	unameResult = structseq.Declare(structseq.Description{Name: "posix.uname_result", Doc: "What uname says of the system.",
		Fields: "sysname nodename release version machine"})
	timesResult = structseq.Declare(structseq.Description{Name: "posix.times_result", Doc: "The seconds that the process has used.",
		Fields: "user system children_user children_system elapsed"})
	volumeResult = structseq.Declare(structseq.Description{Name: "os.statvfs_result", Doc: "What statvfs says of a file system.",
		Fields: "f_bsize f_frsize f_blocks f_bfree f_bavail f_files f_ffree f_favail f_flag f_namemax"})
)

func rename(from, to string) error          { return syscall.Rename(from, to) }
func mayAccess(path string, mode int) bool  { return unix.Access(path, uint32(mode)) == nil }
func shellCommand(line string) *exec.Cmd    { return exec.Command("/bin/sh", "-c", line) }
func waitStatus(state *os.ProcessState) int { return int(state.Sys().(syscall.WaitStatus)) }

func normalPath(c *call) object.Value {
	switch v := c.pathObject(0, "path", pathTypes); {
	case c.err != nil:
		return object.Nil
	case v.Kind() == object.KindBytes:
		return c.t.Bytes(clean(v.Bytes().S))
	default:
		return c.t.Str(clean(v.Str().S))
	}
}

// clean keeps exactly two leading slashes, which POSIX lets a system give a meaning.
func clean(name string) string {
	if strings.HasPrefix(name, "//") && !strings.HasPrefix(name, "///") {
		return "/" + path.Clean(name)
	}
	return path.Clean(name)
}

func definePlatform(d definer) {
	d.constants(map[string]int{
		"O_NONBLOCK": unix.O_NONBLOCK, "O_NOFOLLOW": unix.O_NOFOLLOW, "O_DIRECTORY": unix.O_DIRECTORY, "O_CLOEXEC": unix.O_CLOEXEC,
		"O_NOCTTY": unix.O_NOCTTY, "O_SYNC": unix.O_SYNC, "O_ACCMODE": unix.O_ACCMODE,
	})
	d.Type(unameResult.Spec)
	d.Type(timesResult.Spec)
	for _, id := range []struct {
		name, what string
		get        func() int
	}{
		{"getuid", "user", os.Getuid}, {"geteuid", "effective user", os.Geteuid}, {"getgid", "group", os.Getgid},
		{"getegid", "effective group", os.Getegid}, {"getpgrp", "process group", unix.Getpgrp},
	} {
		d.add(id.name+"(/)", "Return the "+id.what+" of this process.", func(c *call) object.Value { return c.t.Int(id.get()) })
	}
	d.add("umask(mask, /)", "Set the permissions that new files do not get, and return those before.", func(c *call) object.Value {
		mask := c.int(0)
		return c.number(func() (int, error) { return unix.Umask(mask), nil })
	})
	d.add("_path_normpath(/, path)", "Remove the redundant slashes, dots and double dots of a path.", normalPath)
	d.add("uname(/)", "Describe the system.", uname)
	d.add("getlogin(/)", "Return the name of the user.", func(c *call) object.Value {
		current := &user.User{}
		c.do(func() (err error) { current, err = user.Current(); return err })
		if c.err != nil {
			return object.Nil
		}
		return c.named(current.Username)
	})
	d.Type(volumeResult.Spec)
	d.add("statvfs(/, path)", "Describe the file system that holds a file.", describeVolume)
	d.add("times(/)", "Return the processor time used so far.", times)
	d.add("sysconf(name, /)", "Return a limit of the system.", sysconf)
	d.add("chown(/, path, uid, gid, *, dir_fd=None, follow_symlinks=True)", "Set the owner and the group of a file; -1 leaves one as it is.", func(c *call) object.Value {
		path, uid, gid, chown := c.path(0, "path"), c.size(1), c.size(2), os.Lchown
		if c.noDirFD(3); c.flag(4, true) {
			chown = os.Chown
		}
		return c.do(func() error { return chown(path, uid, gid) })
	})
	d.add("mkfifo(/, path, mode=438, *, dir_fd=None)", "Make a named pipe.", func(c *call) object.Value {
		path, mode := c.path(0, "path"), c.intOr(1, 0o666)
		c.noDirFD(2)
		return c.do(func() error { return unix.Mkfifo(path, uint32(mode)) })
	})
	d.add("fchmod(/, fd, mode)", "Set the permissions of an open file.", func(c *call) object.Value {
		number, mode := c.int(0), c.int(1)
		return c.do(func() error { return unix.Fchmod(number, uint32(mode)) })
	})
	d.add("dup2(/, fd, fd2, inheritable=True)", "Make fd2 another descriptor for the file of fd.", func(c *call) object.Value {
		from, to, inheritable := c.int(0), c.int(1), c.flag(2, true)
		return c.number(func() (int, error) {
			err := unix.Dup2(from, to)
			if err == nil && !inheritable {
				unix.CloseOnExec(to)
			}
			return to, err
		})
	})
	defineSwitch(d, "inheritable", "whether child processes get a descriptor", unix.F_GETFD, unix.F_SETFD, unix.FD_CLOEXEC)
	defineSwitch(d, "blocking", "whether reading and writing a descriptor may wait", unix.F_GETFL, unix.F_SETFL, unix.O_NONBLOCK)
	defineChildren(d)
}

// defineSwitch adds get_NAME and set_NAME for a property that holds while a bit of fcntl's is clear.
func defineSwitch(d definer, name, doc string, get, set, bit int) {
	flagsOf := func(c *call) (number, flags int) {
		number = c.int(0)
		return number, c.number(func() (int, error) { return unix.FcntlInt(uintptr(number), get, 0) }).Int()
	}
	d.add("get_"+name+"(fd, /)", "Return "+doc+".", func(c *call) object.Value {
		_, flags := flagsOf(c)
		return object.Bool(flags&bit == 0)
	})
	d.add("set_"+name+"(fd, "+name+", /)", "Set "+doc+".", func(c *call) object.Value {
		number, flags := flagsOf(c)
		if flags |= bit; c.flag(1, false) {
			flags &^= bit
		}
		return c.do(func() error { _, err := unix.FcntlInt(uintptr(number), set, flags); return err })
	})
}

func uname(c *call) object.Value {
	var u unix.Utsname
	c.do(func() error { return unix.Uname(&u) })
	var fields []object.Value
	for _, field := range [][]byte{u.Sysname[:], u.Nodename[:], u.Release[:], u.Version[:], u.Machine[:]} {
		fields = append(fields, c.named(unix.ByteSliceToString(field)))
	}
	return unameResult.New(c.t, fields...)
}

func describeVolume(c *call) object.Value {
	const readOnlyOrNoSetuid, longestName = 3, 255
	path := c.path(0, "path")
	var v unix.Statfs_t
	c.do(func() error { return unix.Statfs(path, &v) })
	var fields []object.Value
	for _, n := range []uint64{uint64(v.Bsize), uint64(v.Bsize), v.Blocks, v.Bfree, v.Bavail, v.Files, v.Ffree, v.Ffree, uint64(v.Flags) & readOnlyOrNoSetuid, longestName} {
		fields = append(fields, c.t.Uint64(n))
	}
	return volumeResult.New(c.t, fields...)
}

func times(c *call) object.Value {
	var fields []object.Value
	seconds := func(nanoseconds int64) object.Value { return c.t.Float(time.Duration(nanoseconds).Seconds()) }
	for _, who := range []int{unix.RUSAGE_SELF, unix.RUSAGE_CHILDREN} {
		var usage unix.Rusage
		c.do(func() error { return unix.Getrusage(who, &usage) })
		fields = append(fields, seconds(usage.Utime.Nano()), seconds(usage.Stime.Nano()))
	}
	var uptime unix.Timespec
	c.do(func() error { return unix.ClockGettime(unix.CLOCK_MONOTONIC, &uptime) })
	return timesResult.New(c.t, append(fields, seconds(uptime.Nano()))...)
}

func sysconf(c *call) object.Value {
	if c.args[0].Kind() == object.KindStr {
		switch c.args[0].Str().S {
		case "SC_PAGESIZE", "SC_PAGE_SIZE":
			return c.t.Int(os.Getpagesize())
		case "SC_OPEN_MAX":
			var limit unix.Rlimit
			c.do(func() error { return unix.Getrlimit(unix.RLIMIT_NOFILE, &limit) })
			return c.t.Uint64(limit.Cur)
		}
	}
	c.failf(object.ValueError, "unrecognized configuration name")
	return object.Nil
}
