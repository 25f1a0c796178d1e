package fd

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A Watch is a socket, the events to wait for, and those that came.
type Watch struct {
	Fd              int32
	Events, Revents int16
}

// The events.
const (
	Readable, Writable, Urgent = 0x100, 0x10, 0x200
	Failed, HungUp, Invalid    = 1, 2, 4
)

var wsaPoll = windows.NewLazySystemDLL("ws2_32.dll").NewProc("WSAPoll")

func pollOnce(watches []Watch, milliseconds int) (int, error) {
	if len(watches) == 0 {
		time.Sleep(time.Duration(milliseconds) * time.Millisecond)
		return 0, nil
	}
	records := make([]struct {
		socket          windows.Handle
		events, revents int16
	}, len(watches))
	for i, w := range watches {
		records[i].socket, records[i].events = windows.Handle(w.Fd), w.Events
	}
	ready, _, err := wsaPoll.Call(uintptr(unsafe.Pointer(&records[0])), uintptr(len(records)), uintptr(milliseconds))
	if int32(ready) < 0 {
		return 0, err
	}
	for i := range watches {
		watches[i].Revents = records[i].revents
	}
	return int(int32(ready)), nil
}
