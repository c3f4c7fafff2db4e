"""Each export, read back by someone else's reader."""
import csv
import io
import json
import signal
import subprocess
import time
import unittest
from xml.etree import ElementTree

import ase.io
import numpy
from PIL import Image, ImageOps

from support import CAROM, SOURCE, ProgramTest


class Exports(ProgramTest):
    def rows(self, name):
        return list(csv.DictReader(self.read(name).splitlines()))

    def paths(self):
        """For each id, its rows of time, x, y and z."""
        paths = {}
        for row in self.rows("run.csv"):
            paths.setdefault(row["id"], []).append([float(row[name]) for name in ("time", "x", "y", "z")])
        return paths

    def tool(self, *command):
        return subprocess.run(command, cwd=self.folder, check=True, capture_output=True).stdout

    def gltf(self):
        self.tool("assimp", "dump", "run.glb", "run.xml")
        return ElementTree.parse(self.folder / "run.xml")

    def exported(self, picture):
        """As a plate has it."""
        self.carom("run - --time 0 --out run.glb", {"mobile": {"depth": 1, "plates": [{"picture": picture}]}})
        glb = (self.folder / "run.glb").read_bytes()
        return Image.open(io.BytesIO(glb[glb.index(b"\x89PNG"):]))

    def keys(self, tree, node, kind):
        return numpy.array([[float(key.get("time")) / 1000, *map(float, key.text.split())]
                            for key in tree.findall(f".//NodeAnim[@node='{node}']//{kind}Key")])

    def test_ase_reads_the_xyz(self):
        self.carom("run sandbox --time 0.2 --out run.xyz --out run.csv")
        frames = ase.io.read(self.folder / "run.xyz", ":")
        expected = numpy.array(list(self.paths().values()))[:, :, 1:].swapaxes(0, 1)
        numpy.testing.assert_array_equal([frame.positions for frame in frames], expected)
        self.assertEqual((list(frames[0].cell.lengths()), frames[0].pbc.any()), ([3, 2, 2], False))
        speeds = [[float(row[name]) for name in ("vx", "vy", "vz")] for row in self.rows("run.csv")]
        numpy.testing.assert_allclose(numpy.concatenate([frame.get_velocities() for frame in frames]), speeds, rtol=1e-14)

    def test_ase_and_assimp_read_new_shapes_and_objects_that_rules_add_and_remove(self):
        scene = {"prototypes": [{"type": "body", "name": "pill", "shape": {"type": "capsule"}, "lifetime": 0.2}],
                 "bodies": [{"position": [0.6, 0, 0], "name": "tube", "shape": {"type": "cylinder", "bore": 0.05}}],
                 "rules": [{"type": "timer", "at": 0.15, "actions": [{"type": "add", "prototype": "pill"}]}]}
        self.carom("run - --time 0.4 --every 0.1 --out run.xyz --out run.glb", scene)
        self.assertEqual([len(frame) for frame in ase.io.read(self.folder / "run.xyz", ":")], [1, 1, 2, 2, 1])
        tree = self.gltf()
        self.assertIsNotNone(tree.find(".//Node[@name='tube']/MeshRefs"))
        self.assertEqual(list(self.keys(tree, tree.find(".//NodeAnim").get("node"), "Scaling")[:, 1]), [0, 1, 1, 0])

    def test_between_keys_a_ball_neither_streaks_across_a_wrapping_box_nor_spins_backward(self):
        self.carom("run - --time 0.2 --out run.glb", {"box": {"walls": "wrap"}, "balls": [{"velocity": [23, 0, 0], "spin": [0, 0, 12000]}]})
        tree = self.gltf()
        times, xs = self.keys(tree, "Ball 0", "Position")[:, :2].T
        moments = numpy.arange(0.0005, 0.2, 0.001)
        numpy.testing.assert_allclose(numpy.interp(moments, times, xs), (23 * moments + 1) % 2 - 1, atol=1e-3)
        turns = self.keys(tree, "Ball 0", "Rotation")
        numpy.testing.assert_allclose(numpy.degrees(2 * numpy.unwrap(numpy.arctan2(turns[:, 3], turns[:, 4]))), 12000 * turns[:, 0],
                                      atol=0.1)

    def test_assimp_reads_walls_and_a_skin_that_follows_its_balls(self):
        self.carom("run - --time 0.1 --out run.glb --out run.csv", {"box": {"size": [2, 3, 4]}, "skins": [{"balls": [0, 1, 2]}], "balls": [
            {"position": [x, x * x, 0], "velocity": [0, 0, x]} for x in (-0.5, 0, 0.5)]})
        tree = self.gltf()
        floor = numpy.array(tree.find(".//Node[@name='Wall −y']/Matrix4").text.split(), float).reshape(4, 4)
        numpy.testing.assert_allclose(abs(floor @ [0.5, 0.5, 0, 1]), [1, 1.5, 2, 1], atol=1e-6)
        self.assertEqual([bone.get("name") for bone in tree.iter("Bone")], [f"Skin point {i}" for i in range(3)])
        numpy.testing.assert_allclose(self.keys(tree, "Skin point 2", "Position"), self.paths()["2"], atol=1e-6)

    def test_a_photograph_is_upright_in_each_orientation_and_a_clear_one_lies_on_white(self):
        upright = Image.new("RGB", (32, 16), "blue")
        upright.paste("red", (0, 0, 16, 8))
        undoing = [None, Image.FLIP_LEFT_RIGHT, Image.ROTATE_180, Image.FLIP_TOP_BOTTOM, Image.TRANSPOSE, Image.ROTATE_90, Image.TRANSVERSE,
                   Image.ROTATE_270]
        for orientation, turn in enumerate(undoing, 1):
            exif = Image.Exif()
            exif[0x0112] = orientation
            (upright if turn is None else upright.transpose(turn)).save(self.folder / "a.jpg", exif=exif, quality=100, subsampling=0)
            for picture in (ImageOps.exif_transpose(Image.open(self.folder / "a.jpg")), self.exported("a.jpg")):
                numpy.testing.assert_allclose(numpy.array(picture.convert("RGB"), int), upright, atol=3, err_msg=str(orientation))
        Image.new("RGBA", (1, 1), (0, 0, 255, 51)).save(self.folder / "clear.png")
        Image.new("I;16", (1, 1), 0x8080).save(self.folder / "grey.png")
        Image.new("CMYK", (8, 8), (255, 0, 0, 0)).save(self.folder / "inks.jpg")
        for name, color in (("clear.png", (204, 204, 255, 255)), ("grey.png", (128, 128, 128, 255)), ("inks.jpg", (0, 255, 255, 255))):
            numpy.testing.assert_allclose(self.exported(name).getpixel((0, 0)), color, atol=1)

    def test_assimp_reads_balls_bodies_and_links_where_they_were(self):
        self.carom("run sandbox --time 0.6 --out run.glb --out run.csv")
        tree, paths = self.gltf(), self.paths()
        for node, number in (("Ball 8", "8"), ("Ball 20", "20"), ("Link 4-5", "4")):
            numpy.testing.assert_allclose(self.keys(tree, node, "Position"), paths[number], atol=2e-6)
        lengths = numpy.linalg.norm(numpy.array(paths["4"]) - paths["5"], axis=1)
        numpy.testing.assert_allclose(self.keys(tree, "Link 4-5", "Scaling")[:, 3], lengths, atol=2e-6)
        self.assertIsNotNone(tree.find(".//Node[@name='Cone 24']"))

    def test_assimp_reads_soft_bodies_from_an_obj_and_their_motion_from_a_gltf(self):
        (self.folder / "kite.obj").write_text("v 0 0 0\nv 0.4 0 0\nv 0.4 0 0.3\nv 0 0 0.3\nf 1 4 3 2\n")
        self.carom("run - --time 0.2 --every 0.1 --out end.obj --out run.glb", {
            "box": {"walls": "none"}, "forces": [{"type": "gravity", "strength": 10}],
            "cloths": [{"name": "kite", "file": "kite.obj"}], "solids": [{"name": "cube", "position": [2, 0, 0], "cell": 0.25}]})
        self.tool("assimp", "dump", "end.obj", "end.xml")
        kite, cube = ElementTree.parse(self.folder / "end.xml").iter("Mesh")
        self.assertEqual([len(mesh.find("FaceList")) for mesh in (kite, cube)], [2, 48])
        corners = numpy.array(kite.find("Positions").text.split(), float).reshape(-1, 3)
        numpy.testing.assert_allclose([corners.min(0), corners.max(0)], [[-0.2, -0.2, -0.15], [0.2, -0.2, 0.15]], atol=1e-5)
        numpy.testing.assert_allclose(self.keys(self.gltf(), "kite", "Position")[:, 2], [0, -0.05, -0.2], atol=1e-5)
        self.carom("run flag --time 0.2 --every 0.1 --out run.glb")
        glb = (self.folder / "run.glb").read_bytes()
        contents = json.loads(glb[20:20 + int.from_bytes(glb[12:16], "little")])
        targets = next(mesh["primitives"][0]["targets"] for mesh in contents["meshes"] if "targets" in mesh["primitives"][0])
        self.assertLess(contents["accessors"][targets[-1]["POSITION"]]["min"][1], -0.01)
        self.assertIsNotNone(self.gltf().find(".//Node[@name='flag']/MeshRefs"))

    def test_assimp_reads_a_rod_from_end_to_end(self):
        self.carom("run joints --time 0.6 --out run.glb --out run.csv")
        tree = self.gltf()
        numpy.testing.assert_allclose(self.keys(tree, "Rod 1, piece 0", "Position"), self.paths()["0"], atol=2e-6)
        self.assertIsNotNone(tree.find(".//Node[@name='motor, piece 0']"))

    def test_flat_text_refuses_each_newer_feature_by_name(self):
        for words, scene in {
            "joints": {"balls": [{"name": "a"}], "joints": [{"type": "weld", "ends": [None, "a"]}]},
            "planar": {"planar": True},
            "material": {"planes": [{"material": {"friction": 1}}]},
            "static friction": {"contact": {"static_friction": 1}},
            "exceptions": {"balls": [{"name": "a"}], "contact": {"exceptions": [{"ends": ["a", "a"]}]}},
            "inertia": {"balls": [{"inertia": [1, 1, 1]}]},
            "charge": {"bodies": [{"charge": 1}]},
            "locked body": {"bodies": [{"locked": True}]},
            "smooth": {"bodies": [{"shape": {"type": "cone", "smooth": True}}]},
            "capsule": {"bodies": [{"shape": {"type": "capsule"}}]},
            "quadratic": {"forces": [{"type": "drag", "quadratic": 1}]},
            "gravitation": {"forces": [{"type": "gravitation"}]},
        }.items():
            self.assertIn(words, self.carom("run - --time 0 --out a.txt", scene, status=2).stderr)

    def test_a_ball_that_comes_and_goes_is_hidden_meanwhile(self):
        self.carom("run viewer --time 0.4 --every 0.1 --key 0.15:+ --key 0.35:- --out run.glb")
        numpy.testing.assert_allclose(self.keys(self.gltf(), "Ball 16", "Scaling")[:, :2],
                                      [[0.1, 0], [0.2, 0.05], [0.3, 0.05], [0.4, 0]], atol=1e-6)

    def test_a_long_gltf_passes_through_the_temporary_file_unchanged(self):
        self.carom("run viewer --time 30 --every 0.002 --out run.glb")
        self.carom("run viewer --time 30 --every 1 --out run.csv")
        numpy.testing.assert_allclose(self.keys(self.gltf(), "Ball 9", "Position")[::500], self.paths()["9"], atol=1e-5)

    def test_the_mobile_keeps_its_tree_pictures_and_title(self):
        title = 'A "mobile" \\ ü'
        self.carom("run - --time 1 --out run.glb", {"title": title, "mobile": {"plates": [{"spin": 90}]}})
        tree = self.gltf()
        self.assertIsNotNone(tree.find(".//Node[@name='Plate 0']//Node[@name='Plate 2']"))
        numpy.testing.assert_allclose(self.keys(tree, "Plate 0", "Rotation")[-1], [1, 0, 0.5 ** 0.5, 0, 0.5 ** 0.5], atol=1e-5)
        glb = (self.folder / "run.glb").read_bytes()
        contents = json.loads(glb[20:20 + int.from_bytes(glb[12:16], "little")])
        self.assertEqual((contents["nodes"][0]["name"], len(contents["images"])), (title, 3))

    def test_ffmpeg_reads_both_films_with_the_ball_where_it_was(self):
        scene = {"box": {"walls": "none"}, "lighting": {"mode": "ambient", "ambient": 1},
                 "camera": {"eye": [0, 0, 1], "target": [0, 0, 0], "fov": 90, "orthographic": True},
                 "balls": [{"radius": 0.2, "position": [-0.5, 0, 0], "velocity": [1, 0, 0]}]}
        for name in ("a;$(b).gif", "a:b;$(c).mp4"):
            self.carom(f"render - --time 1 --fps 10 --size 100x100 --out {name}", scene)
            probe = json.loads(self.tool("ffprobe", "-of", "json", "-show_format", f"file:{name}"))
            self.assertAlmostEqual(float(probe["format"]["duration"]), 1.1, delta=0.02)
            pixels = self.tool("ffmpeg", "-i", f"file:{name}", "-f", "rawvideo", "-pix_fmt", "gray", "-")
            middles = [numpy.nonzero(frame > 90)[1].mean() for frame in numpy.frombuffer(pixels, "u1").reshape(-1, 100, 100)]
            numpy.testing.assert_allclose(middles, 24.5 + 5 * numpy.arange(11), atol=0.5)

    def test_without_ffmpeg_an_mp4_says_so_and_leaves_nothing(self):
        self.environment["PATH"] = str(self.folder)
        self.assertIn("install it", self.carom("render viewer --time 1 --out a.mp4", status=3).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_tables_hold_matrices_normals_and_snap_times(self):
        self.carom("run - --time 0 --table plates=p.csv --table curve=c.csv",
                   {"mobile": {"plates": [{"angle": 90}], "bump": [0, 5, 0, 0, 0, 0, 0, 0, 0]}})
        child = self.rows("p.csv")[5]
        self.assertEqual([child[name] for name in ("plate", "frame", "m02", "m23")], ["2", "world", "0.45", "-0.92"])
        self.assertAlmostEqual(float(self.rows("c.csv")[5]["nz"]), 0.894, 3)
        self.carom("run - --time 0.1 --table links=l.csv", {
            "box": {"walls": "none"}, "time_step": 0.0001, "springs": {"stiffness": 0.001, "snap": 1.05},
            "balls": [{"locked": True}, {"position": [1, 0, 0], "velocity": [1, 0, 0]}], "links": [{"ends": [0, 1]}]})
        self.assertAlmostEqual(float(self.rows("l.csv")[0]["snapped_at"]), 0.05, delta=2e-4)

    def test_the_kit_is_printed_and_flat_text_refuses_what_it_cannot_hold(self):
        self.assertEqual(self.carom("kit").stdout, (SOURCE / "kit" / "carom_kit.h").read_text())
        self.assertIn("/balls/0/forces", self.carom("run orbits --time 0 --out a.txt", status=2).stderr)

    def test_ctrl_c_ends_a_long_run_and_leaves_the_old_file(self):
        (self.folder / "old.csv").write_text("old")
        for arguments in ("run viewer --time 1e9 --every 1e8 --out old.csv", "render viewer --time 1e4 --size 64x64 --out a.mp4"):
            with subprocess.Popen([CAROM, *arguments.split()], cwd=self.folder, env=self.environment, stderr=subprocess.PIPE) as run:
                while len(list(self.folder.iterdir())) < 2:
                    time.sleep(0.02)
                run.send_signal(signal.SIGINT)
                self.assertIn(b"interrupted", run.stderr.read())
                self.assertEqual(run.wait(), 3)
            self.assertEqual([(each.name, each.read_text()) for each in self.folder.iterdir()], [("old.csv", "old")])


if __name__ == "__main__":
    unittest.main()
