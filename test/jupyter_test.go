package test

import (
	"path/filepath"
	"testing"

	"obtype/kernel/setup"
	"obtype/test/oracle"
)

// unittest runs tests of ours that are written in Python, since they drive Jupyter's own clients.
func unittest(t *testing.T, python setup.Environment, name string, env ...string) {
	t.Helper()
	cmd := command(t, python.Program("python"), "-m", "unittest", name)
	cmd.Env = append(append(cmd.Env, env...), "PYTHONPATH="+absolute(t, "jupyter"), "OBTYPE="+obtype)
	succeed(t, cmd)
}

// classroom has what a class may use besides JupyterLab.
func classroom(t *testing.T) setup.Environment {
	return oracle.Environment(t, "tests", "jupyter_kernel_test", "jupyter_console", "jupyterhub", "jupyterlab")
}

func TestJupyterClients(t *testing.T) {
	t.Parallel()
	unittest(t, oracle.Jupyter(t), "test_clients", installKernels(t)...)
}

func TestJupyterKernelTest(t *testing.T) {
	// Not parallel: the suite allows only 0.1 s between messages.
	unittest(t, classroom(t), "test_conformance", installKernels(t)...)
}

func TestTerminals(t *testing.T) {
	t.Parallel()
	unittest(t, classroom(t), "test_terminals", append(installKernels(t), "OBTYPE_HOME="+t.TempDir())...)
}

func TestJupyterHub(t *testing.T) {
	t.Parallel()
	prefix := t.TempDir()
	succeed(t, command(t, obtype, "install", "--prefix", prefix))
	unittest(t, classroom(t), "test_hub", append(privateJupyter(t.TempDir()),
		"JUPYTER_PATH="+filepath.Join(prefix, "share", "jupyter"), "HUB_CONFIG="+absolute(t, "../docs/jupyterhub_config.py"))...)
}
