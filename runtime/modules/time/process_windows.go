package time

import "syscall"

func processTime() int64 {
	const nanosecondsPerTick = 100
	var created, exited, kernel, user syscall.Filetime
	// Neither call can fail for the current process.
	process, _ := syscall.GetCurrentProcess()
	_ = syscall.GetProcessTimes(process, &created, &exited, &kernel, &user)
	ticks := func(f syscall.Filetime) int64 { return int64(f.HighDateTime)<<32 | int64(f.LowDateTime) }
	return (ticks(kernel) + ticks(user)) * nanosecondsPerTick
}
