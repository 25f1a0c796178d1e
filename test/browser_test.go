package test

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"obtype/test/client"
	"obtype/test/oracle"
)

var (
	screenshots = flag.String("screenshots", "", "a `directory` for the browser test's screenshots")
	courseTheme = flag.String("theme", "Light", "JupyterLab's theme for the screenshots of the course: Light or Dark")
)

// A lab is JupyterLab, started by `obtype lab`, in a headless browser.
type lab struct {
	t   *testing.T
	ctx context.Context
	dir string // of the notebooks
}

func findBrowser(t *testing.T) string {
	for _, name := range []string{os.Getenv("CHROME"), "chromium", "chromium-browser", "google-chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	oracle.Skip(t, "no Chromium or Chrome is on the PATH, and CHROME names none")
	return ""
}

func openLab(t *testing.T) *lab {
	browser := findBrowser(t)
	home, port := t.TempDir(), client.NewConnection(t).ShellPort
	settings := filepath.Join(home, "JUPYTER_CONFIG_DIR", "lab", "user-settings", "@jupyterlab")
	write(t, filepath.Join(settings, "notebook-extension", "tracker.jupyterlab-settings"), `{"windowingMode": "none"}`)
	write(t, filepath.Join(settings, "apputils-extension", "notification.jupyterlab-settings"), `{"fetchNews": "false", "checkForUpdates": false}`)
	l := &lab{t: t, dir: filepath.Join(home, "course")}
	cmd := command(t, obtype, "lab", l.dir, "--", "--no-browser", "--ip=127.0.0.1", fmt.Sprint("--port=", port),
		"--IdentityProvider.token=secret", "--LabApp.expose_app_in_browser=True", "--LabApp.extension_manager=readonly")
	path := filepath.Dir(oracle.Jupyter(t).Program("jupyter-lab")) + string(os.PathListSeparator) + os.Getenv("PATH")
	cmd.Env = slices.Concat(cmd.Env, privateJupyter(home), []string{"PATH=" + path})
	background(t, cmd)
	url := fmt.Sprintf("http://127.0.0.1:%d/", port)
	l.until("JupyterLab answers", func() bool {
		response, err := http.Get(url + "api")
		return err == nil && response.Body.Close() == nil
	})

	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.DisableGPU,
		chromedp.WindowSize(1300, 1500), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses root otherwise
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(closeBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	l.ctx = ctx
	// JupyterLab's commands act on whatever has the focus, and a headless page has none.
	_, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	must(t, err)
	must(t, chromedp.Do(ctx, chromedp.Navigate(url+"?token=secret")))
	return l
}

func (l *lab) until(what string, done func() bool) {
	l.t.Helper()
	for deadline := time.Now().Add(client.Patience); !done(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			if l.ctx != nil {
				l.screenshot("failure")
			}
			l.t.Fatalf("waited in vain until %s", what)
		}
	}
}

// prelude names the parts of the open notebook for the scripts below.
const prelude = `
	const app = window.jupyterapp, panel = app?.shell.currentWidget ?? [...app.shell.widgets("main")][0], cells = panel?.content?.widgets;
	const last = cells?.at(-1), kernel = panel?.sessionContext?.session?.kernel;
	const diagrams = node => [...node.querySelectorAll('.jp-OutputArea img')].filter(i => i.naturalWidth > 0 && i.offsetHeight > 50);
	const output = cell => cell.node.querySelector('.jp-OutputArea')?.textContent ?? '';
`

func (l *lab) evaluate(script string) (bool, error) {
	return chromedp.Run(l.ctx, chromedp.Evaluate[bool]("(async () => {"+prelude+script+"; return true})()", chromedp.EvalAwaitPromise))
}

func (l *lab) do(script string) {
	l.t.Helper()
	_, err := l.evaluate(script)
	must(l.t, err)
}

func (l *lab) wait(condition string) {
	l.t.Helper()
	l.until(condition, func() bool {
		holds, err := l.evaluate("return !!(" + condition + ")")
		return err == nil && holds
	})
}

func (l *lab) press(keys string, options ...chromedp.KeyOption) {
	l.t.Helper()
	must(l.t, chromedp.Do(l.ctx, chromedp.KeyEvent(keys, options...)))
}

// typeCell adds a cell at the end, and leaves the cursor after its code.
func (l *lab) typeCell(code string) {
	l.t.Helper()
	l.do(fmt.Sprintf(`
		panel.model.sharedModel.addCell({cell_type: 'code', source: %q});
		panel.content.deselectAll();
		panel.content.activeCellIndex = cells.length - 1`, code))
	l.wait("last.editor")
	l.do(`panel.content.mode = 'edit'; last.editor.focus(); last.node.scrollIntoView();
		last.editor.setCursorPosition(last.editor.getPositionAt(last.model.sharedModel.source.length))`)
}

func (l *lab) runCell(code string) {
	l.t.Helper()
	l.typeCell(code)
	l.press(kb.Enter, chromedp.KeyModifiers(kb.ModifierCtrl))
}

func (l *lab) useTheme(theme string) {
	l.t.Helper()
	l.do("await app.commands.execute('apputils:change-theme', {theme: 'JupyterLab " + theme + "'})")
	l.wait("document.body.dataset.jpThemeName == 'JupyterLab " + theme + "' && !document.querySelector('#jupyterlab-splash')")
}

func (l *lab) screenshot(name string) {
	if *screenshots != "" {
		time.Sleep(time.Second) // for scrolling and fading to end
		picture, err := chromedp.Run(l.ctx, chromedp.CaptureScreenshot())
		must(l.t, err)
		write(l.t, filepath.Join(*screenshots, name+".png"), string(picture))
	}
}

func TestJupyterLab(t *testing.T) {
	l := openLab(t)
	const ready = "kernel?.name == 'obtype' && kernel.status == 'idle' && kernel.connectionStatus == 'connected'"
	l.wait("panel.context.path == '01-tour.ipynb' && " + ready)
	l.wait("(app.shell.activateById(panel.id), app.shell.currentWidget == panel)")

	t.Log("the tour draws both diagrams")
	l.do("await app.commands.execute('notebook:run-all-cells')")
	l.wait("cells.every(c => c.model.type != 'code' || c.model.executionCount)")
	for _, theme := range []string{"Light", "Dark"} {
		l.useTheme(theme)
		for _, magic := range []string{"mro", "metaclass"} {
			cell := "cells.find(c => c.model.sharedModel.source.startsWith('%" + magic + " '))"
			l.wait("diagrams(" + cell + ".node).length == 1")
			l.do(cell + ".node.scrollIntoView()")
			l.screenshot(magic + "-" + strings.ToLower(theme))
		}
	}

	t.Log("Chinese names, and an error that explains itself")
	l.runCell("class 动物: pass\nclass 鸟(动物): pass\nclass 鸭子(动物, 鸟): pass")
	l.wait("output(last).includes('TypeError') && diagrams(last.node)[0].alt.includes('动物')")
	l.do("last.node.scrollIntoView()")
	l.screenshot("chinese")

	t.Log("what differs from Python 2.7 is drawn")
	for name, code := range map[string]string{
		"diamond":   "class A: who = 'A'\nclass B(A): pass\nclass C(A): who = 'C'\nclass D(B, C): pass\nprint(D.who)",
		"metaclass": "class Meta(type):\n    def __init__(cls, *args): print('Meta made ' + cls.__name__)\nclass Fox(object): __metaclass__ = Meta\nprint('你好')",
		"unbound":   "class Dog(object):\n    def bark(self): return 'woof'\nprint(Dog.bark)\nDog.bark('cat')",
	} {
		l.runCell("%%compare\n" + code)
		l.wait("diagrams(last.node)[0].alt.includes('differs')")
		l.do("last.node.scrollIntoView()")
		l.screenshot("compare-" + name)
	}

	t.Log("Run All stops at an error")
	l.typeCell("1 / 0")
	l.typeCell("ran_on = True")
	l.do("panel.content.activeCellIndex = cells.length - 2; await app.commands.execute('notebook:run-all-below').catch(() => {})")
	time.Sleep(200 * time.Millisecond) // a cell that follows sooner than a person could counts as part of Run All
	l.runCell("'ran_on' in dir()")
	l.wait("output(last).includes('False')")

	t.Log("completion and Shift-Tab")
	l.typeCell("鸟.__su")
	l.press(kb.Tab)
	l.wait("document.querySelector('.jp-Completer:not(.lm-mod-hidden)').textContent.includes('__subclasshook__')")
	l.press(kb.Escape)
	l.typeCell("isinstance(")
	l.press(kb.Tab, chromedp.KeyModifiers(kb.ModifierShift))
	l.wait("document.querySelector('.jp-Tooltip').textContent.includes('isinstance(obj')")
	l.screenshot("tooltip")
	l.press(kb.Escape)

	t.Log("input")
	l.runCell("input('name? ').upper()")
	l.wait("document.activeElement.matches('.jp-Stdin-input')")
	l.press("ada" + kb.Enter)
	l.wait(`output(last).includes("'ADA'")`)

	t.Log("interrupt and restart")
	l.runCell("print('looping')\nwhile True: pass")
	l.wait("output(last).includes('looping')")
	l.do("await app.commands.execute('notebook:interrupt-kernel')")
	l.wait("output(last).includes('KeyboardInterrupt')")
	l.do("await panel.sessionContext.restartKernel()")
	l.wait(ready)
	l.runCell("鸟")
	l.wait("output(last).includes('NameError') && last.model.executionCount == 1")

	t.Log("diagrams in a notebook that someone else ran")
	theirs := write(t, filepath.Join(l.dir, "theirs.ipynb"), notebookOf(t, "class 甲(int): pass\n%mro 甲", "%metaclass 甲"))
	succeed(t, command(t, obtype, "run", theirs, "-o", theirs))
	l.do("await app.commands.execute('docmanager:open', {path: 'theirs.ipynb'})")
	l.wait("cells.length == 2 && cells.every(c => !c.model.trusted && diagrams(c.node).length == 1)")
	l.screenshot("untrusted")
}
