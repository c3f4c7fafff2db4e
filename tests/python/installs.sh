#!/usr/bin/env bash
# Installs the package from a wheel, from the checkout and from its git URL, each in a fresh environment elsewhere.
# The wheel's is then tested with the latest NumPy, in JupyterLab and by Gymnasium, and timed beside MuJoCo.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source third_party/packages.sh
source third_party/emscripten.sh
root=$PWD
tools=$root/build-tools/python
conda_environment "$tools" python=3.13 pip scikit-build-core pybind11 numpy scipy pandas matplotlib-base pillow jupyterlab \
  nbclient mujoco-python
# It is pure Python, but is packaged only for older versions.
conda_environment "$root/build-tools/gymnasium" python=3.10 'gymnasium>=1'
gymnasium=$root/build-tools/gymnasium/lib/python3.10/site-packages
./package.sh python 3.13
use_emscripten "$root/build-tools"
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

# install_from NAME PIP-ARGUMENTS... The build's own tools come from conda-forge, and not from PyPI.
install_from() {
  "$tools/bin/python" -m venv --system-site-packages "$1"
  "$1/bin/python" -m pip install --quiet --no-index --no-build-isolation "${@:2}"
  "$1/bin/python" -c 'import carom; print(carom.__file__, carom.Simulation("pendulum").run(1))'
}
install_from wheel "$root"/build/wheels/*cp313*.whl
wheel/bin/python -m ipykernel install --sys-prefix
export JUPYTER_PATH=$folder/wheel/share/jupyter
for name in simulation control misuse examples; do
  CAROM=$root/build/carom PATH=$folder/wheel/bin:$PATH python -B "$root/tests/python/${name}_test.py"
done
PYTHONPATH=$root/docs/examples/python wheel/bin/python -B -c '
import sys; sys.path.append(sys.argv[1])
from gymnasium.utils.env_checker import check_env
from pendulum_env import PendulumEnv
check_env(PendulumEnv(), skip_render_check=True)' "$gymnasium"
PATH=$folder/wheel/bin:$PATH node --test "$root/tests/web/jupyter.js"
wheel/bin/python -B "$root/tests/bench/python_speed.py" "$gymnasium/gymnasium/envs/mujoco/assets/inverted_pendulum.xml"
install_from checkout -C build-dir=build-python/3.13 "$root"
install_from git "git+file://$root"
