"""JupyterHub for a class: everyone with an account on this machine gets the course and a kernel."""

c = get_config()  # noqa: F821

c.Authenticator.allow_all = True

# Runs as the learner at each login. It adds missing notebooks and overwrites none.
c.Spawner.cmd = ["sh", "-c", 'obtype course && exec jupyterhub-singleuser "$@"', "sh"]
c.Spawner.args = ["--MappingKernelManager.default_kernel_name=obtype"]
c.Spawner.default_url = "/lab/tree/obtype-notebooks"

# A cell that needs more than this gets a MemoryError, and the machine stays usable.
c.Spawner.environment = {"OBTYPE_MEMORY_LIMIT": "512M"}
