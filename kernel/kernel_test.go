package kernel

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"

	"obtype/kernel/shell"
	"obtype/kernel/wire"
	"obtype/test/client"
)

// fakeShell has a language of single words, so that these tests are about the protocol alone.
type fakeShell struct {
	front   shell.Frontend
	history []shell.Entry

	mu          sync.Mutex
	interrupted chan struct{}
}

func (s *fakeShell) Execute(cell shell.Cell) shell.Outcome {
	if cell.History {
		s.history = append(s.history, shell.Entry{Count: s.Count() + 1, Input: cell.Code})
	}
	switch cell.Code {
	case "fail":
		return shell.Outcome{Error: &shell.Error{Name: "ValueError"}}
	case "wait":
		<-s.Interrupted()
	case "lines":
		for i := range 100_000 {
			s.front.Write(shell.Stdout, fmt.Appendln(nil, i, "类"))
		}
	case "flood":
		for !s.isInterrupted() {
			s.front.Write(shell.Stdout, []byte(strings.Repeat("x", 1000)))
		}
	case "mixed":
		s.front.Write(shell.Stdout, []byte("a"))
		s.front.Write(shell.Stderr, []byte("b"))
		s.front.Display(shell.Display{ID: "d"})
		for i := range 1000 {
			s.front.Display(shell.Display{ID: "d", Update: true, Data: shell.Bundle{"text/plain": fmt.Sprint(i)}})
		}
		s.front.Clear(true)
		s.front.Result(s.Count(), shell.Display{})
	case "progress":
		s.front.Write(shell.Stdout, []byte("working"))
		<-s.Interrupted()
	case "ask":
		answer, err := s.front.Input("name? ", false)
		s.front.Write(shell.Stdout, fmt.Append(nil, answer, err))
	}
	if s.isInterrupted() {
		return shell.Outcome{Error: &shell.Error{Name: "KeyboardInterrupt"}}
	}
	return shell.Outcome{}
}

func (s *fakeShell) Language() shell.Language { return shell.Language{Version: "3.12.0", Major: 3} }
func (s *fakeShell) Count() int               { return len(s.history) }
func (s *fakeShell) History() []shell.Entry   { return s.history }
func (s *fakeShell) Close()                   {}

func (s *fakeShell) Evaluate(expression string) (shell.Display, *shell.Error) {
	return shell.Display{Data: shell.Bundle{"text/plain": expression}}, nil
}

func (s *fakeShell) Complete(code string, cursor int) shell.Completions {
	return shell.Completions{Start: strings.LastIndex(code[:cursor], " ") + 1, End: cursor}
}

func (s *fakeShell) Inspect(code string, cursor int, _ bool) (string, bool) {
	return code[:cursor], true
}
func (s *fakeShell) IsComplete(string) (shell.Completeness, string) { return shell.Incomplete, "" }

func (s *fakeShell) Interrupted() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.interrupted
}

func (s *fakeShell) isInterrupted() bool {
	select {
	case <-s.Interrupted():
		return true
	default:
		return false
	}
}

func (s *fakeShell) Interrupt() {
	if !s.isInterrupted() {
		close(s.interrupted)
	}
}

func (s *fakeShell) ClearInterrupt() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.interrupted = make(chan struct{})
}

func start(t *testing.T) (*client.Client, <-chan struct{}) {
	connection, done := serve(t)
	return client.Connect(t, connection), done
}

// serve serves a fake shell. The channel is closed when Serve returns.
func serve(t *testing.T) (wire.Connection, <-chan struct{}) {
	connection := client.NewConnection(t)
	channels, err := wire.Listen(connection)
	if err != nil {
		t.Fatal(err)
	}
	k, err := New(channels, "1.0", func(front shell.Frontend) (Shell, error) {
		return &fakeShell{front: front, interrupted: make(chan struct{})}, nil
	})
	expect(t, err, nil)
	done := make(chan struct{})
	go func() {
		defer close(done)
		k.Serve(t.Context())
	}()
	t.Cleanup(func() { <-done })
	return connection, done
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %#v, want %#v", got, want)
	}
}

func TestControlIsServedWhileACellRuns(t *testing.T) {
	c, _ := start(t)
	id := c.Start("wait")
	c.Await("execute_input")
	c.Control.Send("kernel_info_request", object{})
	info := c.Control.Receive().Content
	expect(t, info["protocol_version"], "5.5")
	expect(t, info["supported_features"], []any{})
	c.Interrupt()
	expect(t, c.Finish(id).Reply["ename"], "KeyboardInterrupt")
}

func TestTheFirstCellWaitsForASubscriber(t *testing.T) {
	connection, _ := serve(t)
	id := client.Dial(t, connection, connection.ShellPort, zmq4.Dealer, "early").Send("execute_request", object{"code": ""})
	time.Sleep(20 * time.Millisecond)
	expect(t, client.Subscribe(t, connection).Receive().ParentID, id)
}

func TestAnIdleInterruptMissesTheNextCell(t *testing.T) {
	c, _ := start(t)
	c.Interrupt()
	expect(t, c.Execute("").Reply["status"], "ok")
}

func TestOutputIsBatchedWholeAndInOrder(t *testing.T) {
	c, _ := start(t)
	var want strings.Builder
	for i := range 100_000 {
		fmt.Fprintln(&want, i, "类")
	}
	if r := c.Execute("lines"); r.Stream("stdout") != want.String() || len(r.Outputs) > 1000 {
		t.Fatalf("%d bytes came in %d messages", len(r.Stream("stdout")), len(r.Outputs))
	}
	r := c.Execute("mixed")
	var kinds []string
	for _, m := range r.Outputs {
		if len(kinds) < 4 || m.Type != "update_display_data" {
			kinds = append(kinds, m.Type)
		}
	}
	expect(t, kinds, []string{"stream", "stream", "display_data", "update_display_data", "clear_output", "execute_result"})
	if updates := r.Data("update_display_data", "text/plain"); !strings.HasSuffix(updates, "999") || len(r.Outputs) > 500 {
		t.Fatalf("the updates were %q", updates)
	}
}

func TestTextArrivesWhileTheCellRuns(t *testing.T) {
	c, _ := start(t)
	c.Start("progress")
	expect(t, c.Await("stream").Content["text"], "working")
}

func TestAFloodCanBeInterrupted(t *testing.T) {
	c, _ := start(t)
	id := c.Start("flood")
	for received := 0; received < paceBytes-batchSize; {
		received += len(c.Await("stream").Content["text"].(string))
	}
	c.Interrupt()
	expect(t, c.Finish(id).Reply["ename"], "KeyboardInterrupt")
}

func TestPacerStaysUnderTheServersLimits(t *testing.T) {
	for _, size := range []int{0, 900, batchSize} {
		var p pacer
		var sent []time.Time
		now := time.Now()
		for range 10_000 {
			now = now.Add(p.delay(now))
			p.record(now, size)
			for sent = append(sent, now); now.Sub(sent[0]) > 3*time.Second; {
				sent = sent[1:]
			}
			if len(sent) > 3000 || len(sent)*size > 3_000_000 {
				t.Fatalf("%d messages of %d bytes within 3 s", len(sent), size)
			}
		}
	}
}

func TestAnErrorAbortsOnlyWhatWasSentWithIt(t *testing.T) {
	for _, metadata := range []object{{}, {"cellId": "a"}} {
		c, _ := start(t)
		var ids []string
		for _, code := range []string{"wait", "", ""} {
			id, frames := c.Shell.Frames("execute_request", metadata, object{"code": code})
			c.Shell.SendFrames(frames...)
			ids = append(ids, id)
		}
		info := c.Shell.Send("kernel_info_request", object{})
		c.Await("execute_input")
		time.Sleep(notebookBurstGap)
		c.Interrupt()
		for i, status := range []string{"error", "aborted", "aborted"} {
			expect(t, c.Finish(ids[i]).Reply["status"], status)
		}
		expect(t, c.Finish(info).Reply["status"], "ok")
		expect(t, c.Request("execute_request", object{"code": "fail"}).Reply["execution_count"], 2.0)
		expect(t, c.Execute("").Reply["status"], "ok")
	}
}

func TestANotebooksCellStillInFlightIsAborted(t *testing.T) {
	c, _ := start(t)
	first, failing := c.Shell.Frames("execute_request", object{"cellId": "a"}, object{"code": "fail"})
	second, next := c.Shell.Frames("execute_request", object{"cellId": "b"}, object{"code": ""})
	c.Shell.SendFrames(failing...)
	c.Finish(first)
	c.Shell.SendFrames(next...)
	expect(t, c.Finish(second).Reply["status"], "aborted")
}

func TestInput(t *testing.T) {
	c, _ := start(t)
	for answer, want := range map[string]string{"李": "李<nil>", "\x04": "EOF"} {
		id := c.Start("ask")
		expect(t, c.Stdin.Receive().Content, object{"prompt": "name? ", "password": false})
		c.Stdin.Send("input_reply", object{"value": answer})
		expect(t, c.Finish(id).Stream("stdout"), want)
	}
	id := c.Start("ask")
	c.Stdin.Receive()
	c.Interrupt()
	expect(t, c.Finish(id).Stream("stdout"), shell.ErrInterrupted.Error())
	refused := c.Request("execute_request", object{"code": "ask", "allow_stdin": false})
	expect(t, refused.Stream("stdout"), shell.ErrNoInput.Error())
}

func TestInputWaitsForTheClientToConnect(t *testing.T) {
	c, _ := start(t)
	late := client.Dial(t, c.Connection, c.Connection.ShellPort, zmq4.Dealer, "late")
	late.Send("execute_request", object{"code": "ask", "allow_stdin": true})
	c.Await("execute_input")
	stdin := client.Dial(t, c.Connection, c.Connection.StdinPort, zmq4.Dealer, "late")
	expect(t, stdin.Receive().Type, "input_request")
}

func TestCursorsCountCodePoints(t *testing.T) {
	c, _ := start(t)
	for cursor, want := range map[int][2]float64{4: {2, 4}, 99: {2, 5}, -1: {0, 0}} {
		reply := c.Request("complete_request", object{"code": "😀 类型x", "cursor_pos": cursor}).Reply
		expect(t, []any{reply["cursor_start"], reply["cursor_end"], reply["matches"]}, []any{want[0], want[1], []any{}})
	}
	reply := c.Request("inspect_request", object{"code": "😀 类型x", "cursor_pos": 3}).Reply
	expect(t, reply["data"], object{"text/plain": "😀 类"})
}

func TestHistory(t *testing.T) {
	c, _ := start(t)
	for _, code := range []string{"a1", "b", "a2", "a1"} {
		c.Execute(code)
	}
	c.Request("execute_request", object{"code": "a3", "silent": true})
	for want, request := range map[string]object{
		"[[1 3 a2] [1 4 a1]]":          {"hist_access_type": "tail", "n": 2},
		"[[1 2 [b <nil>]]]":            {"hist_access_type": "range", "start": 2, "stop": 3, "output": true},
		"[[1 1 a1] [1 3 a2] [1 4 a1]]": {"hist_access_type": "search", "pattern": "a?"},
		"[[1 4 a1]]":                   {"hist_access_type": "search", "pattern": "*1", "unique": true},
		"[]":                           {"hist_access_type": "range", "session": -1},
	} {
		expect(t, fmt.Sprint(c.Request("history_request", request).Reply["history"]), want)
	}
}

func TestRequestsThatWereNotPlannedFor(t *testing.T) {
	c, _ := start(t)
	expect(t, c.Request("comm_info_request", object{}).Reply["comms"], object{})
	expect(t, c.Request("is_complete_request", object{"code": ""}).Reply["indent"], "")
	expect(t, c.Request("debug_request", object{}).Reply["status"], "error")
	expect(t, c.Request("execute_request", object{"code": 1}).Reply["ename"], "ValueError")
	c.Shell.Send("comm_open", object{"comm_id": "c", "target_name": "widgets"})
	expect(t, c.Await("comm_close").Content["comm_id"], "c")
	reply := c.Request("execute_request", object{"code": "", "user_expressions": object{"e": "1"}}).Reply
	expect(t, fmt.Sprint(reply["user_expressions"]), "map[e:map[data:map[text/plain:1] metadata:map[] status:ok]]")
}

func TestShutdownEndsARunningCell(t *testing.T) {
	c, done := start(t)
	cell := c.Start("wait")
	c.Await("execute_input")
	c.Control.Send("shutdown_request", object{"restart": true})
	<-done
	expect(t, c.Control.Receive().Content, object{"status": "ok", "restart": true})
	expect(t, c.Finish(cell).Reply["ename"], "KeyboardInterrupt")
}
