// Package socket is the _socket module, for IPv4, IPv6 and Unix sockets.
package socket

import (
	"math"
	"math/bits"
	"os"
	"syscall"
	"time"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

type state struct {
	defaultTimeout    time.Duration
	hasDefaultTimeout bool
	lookupError       *object.Type
}

func init() {
	socketType.Define(defineSocket)
	object.DeclareModule("_socket", defineModule)
}

func defineModule(m *object.ModuleBuilder) (err error) {
	t := m.T
	m.Doc("Sockets, under the socket module.")
	for _, group := range []map[string]int{platformConstants(), {
		"AF_UNSPEC": syscall.AF_UNSPEC, "AF_INET": syscall.AF_INET, "AF_INET6": syscall.AF_INET6,
		"SOCK_STREAM": syscall.SOCK_STREAM, "SOCK_DGRAM": syscall.SOCK_DGRAM, "SOMAXCONN": syscall.SOMAXCONN,
		"SOL_SOCKET": syscall.SOL_SOCKET, "SOL_TCP": syscall.IPPROTO_TCP, "SO_REUSEADDR": syscall.SO_REUSEADDR,
		"SO_KEEPALIVE": syscall.SO_KEEPALIVE, "SO_BROADCAST": syscall.SO_BROADCAST, "SO_ERROR": optionError, "SO_TYPE": optionType,
		"SO_SNDBUF": syscall.SO_SNDBUF, "SO_RCVBUF": syscall.SO_RCVBUF, "SO_LINGER": syscall.SO_LINGER,
		"IPPROTO_IP": syscall.IPPROTO_IP, "IPPROTO_IPV6": syscall.IPPROTO_IPV6, "IPPROTO_TCP": syscall.IPPROTO_TCP, "IPPROTO_UDP": syscall.IPPROTO_UDP,
		"TCP_NODELAY": syscall.TCP_NODELAY, "IPV6_V6ONLY": syscall.IPV6_V6ONLY, "INADDR_ANY": 0, "MSG_OOB": 1, "MSG_PEEK": peek,
		"SHUT_RD": syscall.SHUT_RD, "SHUT_WR": syscall.SHUT_WR, "SHUT_RDWR": syscall.SHUT_RDWR,
		"AI_PASSIVE": passive, "AI_CANONNAME": 2, "AI_NUMERICHOST": numericHost, "AI_ADDRCONFIG": 32,
		"EAI_NONAME": noSuchName, "EAI_SERVICE": noSuchService,
	}} {
		for name, n := range group {
			m.Set(name, t.Int(n))
		}
	}
	m.Set("has_ipv6", object.True)
	m.Set("error", t.Type(object.OSError).Value())
	m.Set("timeout", t.Type(object.TimeoutError).Value())
	m.Set("SocketType", t.Type(socketType).Value())
	m.Type(socketType)
	if _, err = m.Exception("socket.herror", object.OSError); err != nil {
		return err
	}
	if object.State[state](t).lookupError, err = m.Exception("socket.gaierror", object.OSError); err != nil {
		return err
	}
	defineFunctions(m)
	defineNames(m)
	return nil
}

// ints converts arguments in turn; each target holds its default.
func ints(t *object.Thread, args object.Args, targets ...*int) (err error) {
	for i, target := range targets {
		if arg := args.Opt(i); !arg.IsNil() && err == nil {
			*target, err = t.ToInt(arg)
		}
	}
	return err
}

func timeoutOf(t *object.Thread, v object.Value) (time.Duration, error) {
	if v.IsNone() {
		return object.Forever, nil
	}
	switch seconds, err := t.ToFloat(v); {
	case err != nil:
		return 0, err
	case seconds < 0 || math.IsNaN(seconds):
		return 0, t.Errorf(object.ValueError, "Timeout value out of range")
	case seconds*float64(time.Second) >= math.MaxInt64:
		return 0, t.Errorf(object.OverflowError, "timeout doesn't fit into C timeval")
	default:
		return time.Duration(math.Ceil(seconds * float64(time.Second))), nil
	}
}

func timeoutValue(t *object.Thread, timeout time.Duration) object.Value {
	if timeout < 0 {
		return object.None
	}
	return t.Float(timeout.Seconds())
}

func defaultTimeout(t *object.Thread) time.Duration {
	if s := object.State[state](t); s.hasDefaultTimeout {
		return s.defaultTimeout
	}
	return object.Forever
}

// onInt makes a function of one int.
func onInt(f func(t *object.Thread, n int) (object.Value, error)) object.Native {
	return func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		n, err := t.ToInt(args[0])
		if err != nil {
			return object.Nil, err
		}
		result, err := f(t, n)
		return result, exceptions.FromOS(t, err)
	}
}

func defineFunctions(m *object.ModuleBuilder) {
	definePlatform(m)
	m.Func("dup($module, integer, /)", "Return another descriptor for a socket.", onInt(func(t *object.Thread, n int) (object.Value, error) {
		twin, err := duplicate(n)
		return t.Int(twin), err
	}))
	m.Func("close($module, integer, /)", "Close the descriptor of a socket.",
		onInt(func(_ *object.Thread, n int) (object.Value, error) { return object.None, closeSocket(n) }))
	for _, name := range []string{"htons", "ntohs"} {
		m.Func(name+"($module, x, /)", "Convert 16 bits between the host's order of bytes and the network's.", onInt(func(t *object.Thread, n int) (object.Value, error) {
			if n < 0 || n > math.MaxUint16 {
				return object.Nil, t.Errorf(object.OverflowError, "%s: Python int too large to convert to C 16-bit unsigned integer", name)
			}
			return t.Int(int(bits.ReverseBytes16(uint16(n)))), nil
		}))
	}
	for _, name := range []string{"htonl", "ntohl"} {
		m.Func(name+"($module, x, /)", "Convert 32 bits between the host's order of bytes and the network's.", onInt(func(t *object.Thread, n int) (object.Value, error) {
			if n < 0 || n > math.MaxUint32 {
				return object.Nil, t.Errorf(object.OverflowError, "int larger than 32 bits")
			}
			return t.Int(int(bits.ReverseBytes32(uint32(n)))), nil
		}))
	}
	m.Func("gethostname($module, /)", "Return the name of this machine.", func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
		name, err := os.Hostname()
		return codec.FSDecode(t, name), exceptions.FromOS(t, err)
	})
	m.Func("getdefaulttimeout($module, /)", "Return the timeout of new sockets, or None.",
		func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
			return timeoutValue(t, defaultTimeout(t)), nil
		})
	m.Func("setdefaulttimeout($module, timeout, /)", "Set the timeout of new sockets.", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		timeout, err := timeoutOf(t, args[0])
		if s := object.State[state](t); err == nil {
			s.defaultTimeout, s.hasDefaultTimeout = timeout, true
		}
		return object.None, err
	})
}
