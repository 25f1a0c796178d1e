package socket

import (
	"context"
	"errors"
	"math"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"

	"obtype/runtime/codec"
	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

const peek = 2

// The flags and the errors of getaddrinfo.
const (
	passive, numericHost      = 1, 4
	noSuchName, noSuchService = -2, -8
)

func defineNames(m *object.ModuleBuilder) {
	m.Func("getaddrinfo($module, /, host, port, family=0, type=0, proto=0, flags=0)", "List the ways to reach a port of a host.", addressInfo)
	m.Func("gethostbyname($module, host, /)", "Return an IPv4 address of a host.", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		found, err := resolve(t, args[0], syscall.AF_INET, passive)
		if err != nil {
			return object.Nil, err
		}
		return t.Str(found[0].String()), nil
	})
	m.Func("gethostbyaddr($module, host, /)", "Return the name of a host, its other names and its addresses.", hostByAddress)
	m.Func("inet_pton($module, af, ip, /)", "Pack an address that is given as text.", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		family, err := t.ToInt(args[0])
		if err != nil {
			return object.Nil, err
		}
		return pack(t, family, args[1], "inet_pton")
	})
	m.Func("inet_aton($module, ip, /)", "Pack an IPv4 address that is given as text.", func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		return pack(t, syscall.AF_INET, args[0], "inet_aton")
	})
	m.Func("inet_ntop($module, af, packed_ip, /)", "Write a packed address as text.", unpack)
	m.Func("inet_ntoa($module, packed_ip, /)", "Write a packed IPv4 address as text.", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
		return unpack(t, self, object.Args{t.Int(syscall.AF_INET), args[0]})
	})
}

func familyOf(address netip.Addr) int {
	if address.Is4() {
		return syscall.AF_INET
	}
	return syscall.AF_INET6
}

func pack(t *object.Thread, family int, text object.Value, function string) (object.Value, error) {
	if text.Kind() != object.KindStr {
		return object.Nil, t.ArgumentError(function, "argument", "str", text)
	}
	address, err := netip.ParseAddr(text.Str().S)
	if err != nil || familyOf(address) != family || address.Zone() != "" {
		return object.Nil, t.Errorf(object.OSError, "illegal IP address string passed to %s", function)
	}
	return t.BytesFrom(address.AsSlice()), nil
}

func unpack(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	family, err := t.ToInt(args[0])
	if err != nil {
		return object.Nil, err
	}
	packed, err := t.BytesLike(args[1])
	address, ok := netip.AddrFromSlice(packed)
	if err == nil && (!ok || familyOf(address) != family) {
		err = t.Errorf(object.ValueError, "invalid length of packed IP address string")
	}
	return t.Str(address.String()), err
}

func lookupFailed(t *object.Thread, code int) error {
	message := map[int]string{noSuchName: "Name or service not known", noSuchService: "Servname not supported for ai_socktype"}[code]
	return t.RaiseType(object.State[state](t).lookupError, t.Int(code), t.Str(message))
}

// ask runs a query of the resolver so that it can be interrupted.
func ask(t *object.Thread, query func(context.Context) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var failure error
	go func() {
		defer cancel()
		failure = query(ctx)
	}()
	if _, err := t.Wait(ctx.Done(), object.Forever); err != nil {
		return err
	} else if failure != nil {
		return lookupFailed(t, noSuchName)
	}
	return nil
}

func textOf(t *object.Thread, v object.Value) (string, error) {
	switch v.Kind() {
	case object.KindStr:
		return v.Str().S, nil
	case object.KindBytes:
		return v.Bytes().S, nil
	}
	return "", t.Errorf(object.TypeError, "str, bytes or bytearray expected, not %s", t.TypeName(v))
}

// resolve returns at least one address of a host, which may be None.
func resolve(t *object.Thread, host object.Value, family, flags int) (found []netip.Addr, err error) {
	name := ""
	if !host.IsNone() {
		if name, err = textOf(t, host); err != nil {
			return nil, err
		}
	}
	switch literal, notLiteral := netip.ParseAddr(name); {
	case name == "" && flags&passive != 0:
		found = []netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}
	case name == "":
		found = []netip.Addr{netip.IPv6Loopback(), netip.AddrFrom4([4]byte{127, 0, 0, 1})}
	case notLiteral == nil:
		found = []netip.Addr{literal}
	case flags&numericHost == 0:
		var answer []netip.Addr
		if err := ask(t, func(ctx context.Context) (err error) {
			answer, err = net.DefaultResolver.LookupNetIP(ctx, "ip", name)
			return err
		}); err != nil {
			return nil, err
		}
		for _, address := range answer {
			found = append(found, address.Unmap())
		}
	}
	found = slices.DeleteFunc(found, func(a netip.Addr) bool { return family != syscall.AF_UNSPEC && familyOf(a) != family })
	if len(found) == 0 {
		return nil, lookupFailed(t, noSuchName)
	}
	return found, nil
}

func hostByAddress(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	found, err := resolve(t, args[0], syscall.AF_UNSPEC, passive)
	if err != nil {
		return object.Nil, err
	}
	var names []string
	if err := ask(t, func(ctx context.Context) (err error) {
		if names, err = net.DefaultResolver.LookupAddr(ctx, found[0].String()); err == nil && len(names) == 0 {
			err = errors.New("no name")
		}
		return err
	}); err != nil {
		return object.Nil, err
	}
	var all []object.Value
	for _, name := range names {
		all = append(all, codec.FSDecode(t, strings.TrimSuffix(name, ".")))
	}
	return t.Tuple(all[0], t.NewList(all[1:]).Value(), t.NewList([]object.Value{t.Str(found[0].String())}).Value()), nil
}

func portOf(t *object.Thread, service object.Value) (int, error) {
	if service.IsNone() {
		return 0, nil
	} else if t.HasIndex(service) {
		return t.ToInt(service)
	}
	name, err := textOf(t, service)
	if err != nil {
		return 0, t.Errorf(object.OSError, "Int or String expected")
	}
	port, err := net.LookupPort("tcp", name)
	if err != nil {
		return 0, lookupFailed(t, noSuchService)
	}
	return port, nil
}

func addressInfo(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	var family, kind, protocol, flags int
	if err := ints(t, args[2:], &family, &kind, &protocol, &flags); err != nil {
		return object.Nil, err
	}
	port, err := portOf(t, args[1])
	if err != nil {
		return object.Nil, err
	}
	found, err := resolve(t, args[0], family, flags)
	result := t.NewList(nil)
	for _, address := range found {
		for _, way := range [...][2]int{{syscall.SOCK_STREAM, syscall.IPPROTO_TCP}, {syscall.SOCK_DGRAM, syscall.IPPROTO_UDP}} {
			if (kind == 0 || kind == way[0]) && (protocol == 0 || protocol == way[1]) {
				result.Append(t.Tuple(t.Int(familyOf(address)), t.Int(way[0]), t.Int(way[1]), t.Str(""), fromSystem(t, inet(address, port))))
			}
		}
	}
	return result.Value(), err
}

func inet(address netip.Addr, port int) syscall.Sockaddr {
	if address.Is4() {
		return &syscall.SockaddrInet4{Port: port, Addr: address.As4()}
	}
	return &syscall.SockaddrInet6{Port: port, Addr: address.As16()}
}

func fromSystem(t *object.Thread, address syscall.Sockaddr) object.Value {
	switch a := address.(type) {
	case *syscall.SockaddrInet4:
		return t.Tuple(t.Str(netip.AddrFrom4(a.Addr).String()), t.Int(a.Port))
	case *syscall.SockaddrInet6:
		return t.Tuple(t.Str(netip.AddrFrom16(a.Addr).String()), t.Int(a.Port), t.Int(0), t.Int(int(a.ZoneId)))
	case *syscall.SockaddrUnix:
		if a.Name == "@" { // how Go writes the lack of a name
			return t.Str("")
		}
		return codec.FSDecode(t, a.Name)
	}
	return object.None
}

func (s *socket) toSystem(t *object.Thread, address object.Value, method string) (syscall.Sockaddr, error) {
	name, longest := "AF_INET", 2
	switch s.family {
	case syscall.AF_UNIX:
		path, err := fd.Path(t, address)
		return &syscall.SockaddrUnix{Name: path}, err
	case syscall.AF_INET6:
		name, longest = "AF_INET6", 4
	case syscall.AF_INET:
	default:
		return nil, exceptions.FromOS(t, syscall.EAFNOSUPPORT)
	}
	if address.Kind() != object.KindTuple {
		return nil, t.Errorf(object.TypeError, "%s(): %s address must be tuple, not %s", method, name, t.TypeName(address))
	}
	parts := address.Tuple().Items
	if len(parts) < 2 || len(parts) > longest {
		return nil, t.Errorf(object.TypeError, "%s address must be a pair (host, port)", name)
	}
	port, err := t.ToInt(parts[1])
	if err != nil {
		return nil, err
	} else if port < 0 || port > math.MaxUint16 {
		return nil, t.Errorf(object.OverflowError, "%s(): port must be 0-65535.", method)
	}
	found, err := resolve(t, parts[0], s.family, passive)
	if err != nil {
		return nil, err
	}
	return inet(found[0], port), nil
}
