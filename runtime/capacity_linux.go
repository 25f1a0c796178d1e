package runtime

import (
	"math"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// capacity returns the bytes of live objects that the machine, the container and
// ulimit leave room for. A list that is growing takes about three times its size.
func capacity() int {
	const residentPerLive, addressesPerLive, reservedByGo = 3, 4, 2 << 30
	room := uint64(math.MaxInt)
	var machine syscall.Sysinfo_t
	if syscall.Sysinfo(&machine) == nil {
		room = machine.Totalram * uint64(machine.Unit) / residentPerLive
	}
	setting, _ := os.ReadFile("/sys/fs/cgroup/memory.max") // absent, or "max", if there is no bound
	if allowed, err := strconv.ParseUint(strings.TrimSpace(string(setting)), 10, 64); err == nil {
		room = min(room, allowed/residentPerLive)
	}
	var addresses syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &addresses) == nil {
		room = min(room, (max(addresses.Cur, reservedByGo)-reservedByGo)/addressesPerLive)
	}
	return int(room)
}
