package kernel

import (
	"encoding/json"
	"time"

	"obtype/kernel/shell"
	"obtype/kernel/wire"
)

// executeRequest has pointers where the protocol's default is true.
type executeRequest struct {
	Code            string            `json:"code"`
	Silent          bool              `json:"silent"`
	StoreHistory    *bool             `json:"store_history"`
	UserExpressions map[string]string `json:"user_expressions"`
	AllowStdin      bool              `json:"allow_stdin"`
	StopOnError     *bool             `json:"stop_on_error"`
}

func unlessFalse(flag *bool) bool { return flag == nil || *flag }

func (k *Kernel) execute(request *wire.Message, r executeRequest) object {
	if k.failure.aborts(request) {
		return object{"status": "aborted"}
	}
	cell := shell.Cell{Code: r.Code, Silent: r.Silent, History: !r.Silent && unlessFalse(r.StoreHistory)}
	k.out.begin(request, r.AllowStdin)
	if !r.Silent {
		k.out.echo(r.Code, k.shell.Count()+1)
	}
	outcome := k.shell.Execute(cell)
	reply := object{"status": "ok"}
	expressions, payload := object{}, []object{}
	if outcome.Error != nil {
		reply = errorReply(outcome.Error)
	} else {
		for name, expression := range r.UserExpressions {
			expressions[name] = k.evaluate(expression)
		}
	}
	if outcome.Exit {
		payload = append(payload, object{"source": "ask_exit", "keepkernel": false})
	}
	reply["execution_count"], reply["user_expressions"], reply["payload"] = k.shell.Count(), expressions, payload
	k.out.end()
	if outcome.Error != nil && !r.Silent && unlessFalse(r.StopOnError) {
		k.failure.record(request, k.channels.Shell)
	}
	return reply
}

func (k *Kernel) evaluate(expression string) object {
	value, err := k.shell.Evaluate(expression)
	if err != nil {
		return errorReply(err)
	}
	return object{"status": "ok", "data": orEmpty(value.Data), "metadata": orEmpty(value.Metadata)}
}

// "Run All" sends every cell at once and relies on the kernel to refuse those after an error.
// A cell can fail here before the next has even been sent, so looking at the queue is not enough.
const (
	// burstGap is the longest pause expected between requests that a program sends in one go.
	burstGap = 15 * time.Millisecond
	// notebookBurstGap is the same for a notebook in a browser. Nobody reads an error that fast.
	notebookBurstGap = 100 * time.Millisecond
)

// A failure remembers the last cell that failed, to know which requests were sent along with it.
type failure struct {
	replied time.Time // whatever arrived earlier was sent in ignorance of the error
	session string
	sent    time.Time // of the last cell of the burst, by its client's clock
}

// record notes a failed request, and delays its reply until the rest of its burst has arrived.
func (f *failure) record(request *wire.Message, channel *wire.Router) {
	if sent, ok := sentByNotebook(request); ok {
		*f = failure{replied: time.Now(), session: request.Header.Session, sent: sent}
		return
	}
	for queued := 0; ; time.Sleep(burstGap) {
		arriving := len(channel.Incoming) > queued
		if queued = len(channel.Incoming); !arriving && time.Since(request.Received) >= burstGap {
			break
		}
	}
	*f = failure{replied: time.Now()}
}

func (f *failure) aborts(request *wire.Message) bool {
	if f.replied.IsZero() {
		return false
	}
	abort := request.Received.Before(f.replied)
	if sent, ok := sentByNotebook(request); ok && request.Header.Session == f.session {
		if abort = abort || sent.Sub(f.sent).Abs() < notebookBurstGap; abort {
			f.sent = sent
		}
	}
	if !abort {
		*f = failure{}
	}
	return abort
}

// sentByNotebook returns when a request was sent, if a notebook's cell sent it.
func sentByNotebook(request *wire.Message) (time.Time, bool) {
	var metadata struct {
		CellID string `json:"cellId"`
	}
	if json.Unmarshal(request.Metadata, &metadata) != nil || metadata.CellID == "" {
		return time.Time{}, false
	}
	sent, err := time.Parse(time.RFC3339, request.Header.Date)
	return sent, err == nil
}
