package wire

import (
	"net"
	"sync"
	"time"
)

const (
	// maxBacklog is how far a client may fall behind before it slows the kernel or is dropped.
	maxBacklog = 32 << 20
	// maxStall is how long a client that far behind may go without reading before it is dropped.
	maxStall = 10 * time.Second
	// writeSize is small enough that a slow reader is seen to make progress.
	writeSize = 256 << 10
)

// A queue holds the bytes for one connection, so that no client waits for another.
type queue struct {
	conn net.Conn
	wake chan struct{}

	mu       sync.Mutex
	pending  []byte
	backlog  int       // pending, and what is being written
	progress time.Time // when the client last took something, or had nothing to take
	closed   bool
}

func newQueue(conn net.Conn) *queue {
	q := &queue{conn: conn, wake: make(chan struct{}, 1)}
	go q.drain()
	return q
}

// Write queues p and never blocks.
func (q *queue) Write(p []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return 0, net.ErrClosed
	}
	if q.backlog == 0 {
		q.progress = time.Now()
	}
	if len(q.pending) == 0 {
		select {
		case q.wake <- struct{}{}:
		default:
		}
	}
	q.pending = append(q.pending, p...)
	q.backlog += len(p)
	return len(p), nil
}

func (q *queue) drain() {
	var batch []byte
	for range q.wake {
		if cap(batch) > writeSize {
			batch = nil // don't keep the room that one flood needed
		}
		q.mu.Lock()
		batch, q.pending = q.pending, batch[:0]
		q.mu.Unlock()
		for rest := batch; len(rest) > 0; {
			n, err := q.conn.Write(rest[:min(len(rest), writeSize)])
			if err != nil {
				q.close()
				return
			}
			rest = rest[n:]
			q.mu.Lock()
			q.backlog -= n
			q.progress = time.Now()
			q.mu.Unlock()
		}
	}
}

// state returns how many bytes are unsent, and for how long none has been taken.
func (q *queue) state() (backlog int, stalled time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed || q.backlog == 0 {
		return 0, 0
	}
	return q.backlog, time.Since(q.progress)
}

// flush waits until everything is sent or the deadline passes.
func (q *queue) flush(deadline time.Time) {
	for backlog, _ := q.state(); backlog > 0 && time.Now().Before(deadline); backlog, _ = q.state() {
		time.Sleep(time.Millisecond)
	}
}

func (q *queue) close() {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		q.closed, q.pending = true, nil
		close(q.wake)
		_ = q.conn.Close() // the client is gone either way
	}
}
