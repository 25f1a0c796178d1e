package kernel

import "time"

// Jupyter's server silently discards a cell's output beyond 3,000 messages, or 3 MB of text, in
// three seconds. We stay under both, with room for a last batch and for messages that bunch up.
const (
	paceWindow   = 4 * time.Second
	paceMessages = 2800
	paceBytes    = 2_400_000
)

// A pacer keeps the rate of one cell's output within those limits.
type pacer struct {
	sent  []sentMessage // oldest first
	bytes int
}

type sentMessage struct {
	at   time.Time
	size int
}

// reset forgets everything, as the server does after each cell.
func (p *pacer) reset() { p.sent, p.bytes = p.sent[:0], 0 }

func (p *pacer) record(now time.Time, size int) {
	p.sent = append(p.sent, sentMessage{now, size})
	p.bytes += size
}

// delay returns how long the next message must wait.
func (p *pacer) delay(now time.Time) time.Duration {
	for len(p.sent) > 0 && now.Sub(p.sent[0].at) >= paceWindow {
		p.bytes -= p.sent[0].size
		p.sent = p.sent[1:]
	}
	var delay time.Duration
	for i, bytes := 0, p.bytes; len(p.sent)-i >= paceMessages || bytes >= paceBytes; i++ {
		bytes -= p.sent[i].size
		delay = paceWindow - now.Sub(p.sent[i].at)
	}
	return delay
}
