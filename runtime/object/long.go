package object

import "unsafe"

// hugeFrom is the size of an array above which faulting its pages in one by one takes longer than filling them.
const hugeFrom = 4 << 20

// makeLong is make, for an array that may be very long.
func makeLong[T any](n, room int) []T {
	items := Warmed(make([]T, n, room))
	if size := uintptr(room) * unsafe.Sizeof(items[0]); size >= hugeFrom {
		useHugePages(unsafe.Pointer(unsafe.SliceData(items)), size)
	}
	return items
}
