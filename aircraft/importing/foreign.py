"""Other programs' files, which are known but not read, and the way round for each."""

from pathlib import Path

from aircraft.importing.source import Source
from aircraft.importing.xml_tree import root_tag
from components.base.errors import InputError

_XFLR5 = (
    "Open it in XFLR5, choose the plane, and use Plane, Current Plane, Export to xml file. Import "
    "that, with its airfoils' .dat files beside it. Polars can be exported as text."
)
_FLOW5 = (
    "Open it in flow5, choose the plane, and export it to an XML file. Import that, with its "
    "airfoils' .dat files beside it. Polars can be exported as text."
)
_PLANE = "Choose the plane in that program, export it to an XML file, and import that."
_MESH = "Export it as glTF, GLB, OBJ or STL, and import that as a skin."
_REBUILD = (
    "Build it in the hangar from its sizes and its weight. Its shape can be a skin, as glTF, GLB, "
    "OBJ or STL."
)
_PLAN = "Save it as a PNG or a JPEG, and trace it as a plan in the hangar."
_PICTURE = (
    "In the hangar, the Plan tab puts it behind the aircraft for tracing, and the Decals tab puts "
    "it on the airframe."
)
_SUFFIXES = {
    ".xfl .wpa": ("a project of XFLR5", _XFLR5),
    ".fl5": ("a project of flow5", _FLOW5),
    ".xwimp": ("a wing from XFLR5, with no units", _PLANE),
    ".vspaero .vspgeom .adb": ("a file of VSPAERO's", "Import the .vsp3 file that it came from."),
    ".pc2": ("a wing from PlanformCreator2", "Export it for XFLR5, and import that XML file."),
    ".flz": ("a design from FLZ_Vortex", _REBUILD),
    ".step .stp": ("a STEP model", f"Open it in a CAD program, such as FreeCAD. {_MESH}"),
    ".iges .igs": ("an IGES model", f"Open it in a CAD program, such as FreeCAD. {_MESH}"),
    ".fbx": ("an FBX model", f"Open it in Blender. {_MESH}"),
    ".3ds .ac .3mf .usd .usdz .wrl": (
        "a mesh of another kind",
        f"Open it in Blender. {_MESH}",
    ),
    ".blend": ("a Blender scene", _MESH),
    ".max": ("a 3ds Max scene", _MESH),
    ".skp": ("a SketchUp model", _MESH),
    ".3dm": ("a Rhino model", _MESH),
    ".f3d .f3z": ("a Fusion design", _MESH),
    ".sldprt .sldasm": ("a SolidWorks model", _MESH),
    ".ipt .iam": ("an Inventor model", _MESH),
    ".catpart .catproduct": ("a CATIA model", _MESH),
    ".fcstd": ("a FreeCAD model", _MESH),
    ".scad": ("an OpenSCAD model", _MESH),
    ".dxf .dwg .pdf .svg": ("a drawing", _PLAN),
    ".png .jpg .jpeg .webp .gif .bmp .tif .tiff": ("a picture", _PICTURE),
    ".rfx .g3x .kex .rfvehicle .rfavariant": ("an aircraft from RealFlight", _REBUILD),
    ".acf": ("an aircraft from X-Plane", f"Plane Maker exports OBJ. {_REBUILD}"),
    ".tmd .tmc": ("an aircraft from aerofly", _REBUILD),
    ".zip .7z .rar": ("an archive", "Unpack it, and import the file that is in it."),
}
_ROOTS = {
    "plane_polar foil_polar polar": ("the settings of an analysis in XFLR5 or flow5", _PLANE),
    "xflplanepolar xflboatpolar": ("the settings of an analysis in flow5", _PLANE),
    "xflscript xfl_script": ("a script for XFLR5 or flow5", _PLANE),
    "xflfuse": ("a body from flow5, with no wing", _PLANE),
    "xflboat xflsail": ("a boat or a sail from flow5", _PLANE),
    "ram_geometry": ("a model from an early VSP", "Bring it into OpenVSP 3, and save it as .vsp3."),
    "fdm_config": ("an aircraft from JSBSim", _REBUILD),
    "airplane": ("an aircraft from YASim", _REBUILD),
    "propertylist": ("a file of FlightGear's", _REBUILD),
    "crrcsim_airplane": ("an aircraft from CRRCSim", "Import the .avl file that it was made from."),
    "cpacs": ("a CPACS design", f"TiGL exports STL. {_REBUILD}"),
    "sdf robot": ("a model for Gazebo or ROS", _REBUILD),
}


def _refusal(path: Path, key: str, known: dict[str, tuple[str, str]]) -> InputError | None:
    for keys, (kind, way) in known.items():
        if key in keys.split():
            return InputError(f"{path}: is {kind}, which can't be imported. {way}")
    return None


def refuse_by_name(path: Path) -> None:
    """Most of these are not text, so only their names tell them."""
    if path.is_file() and (refusal := _refusal(path, path.suffix.lower(), _SUFFIXES)):
        raise refusal


def refuse_xml(source: Source) -> None:
    """For XML that no reader knows."""
    if tag := root_tag(source):
        raise _refusal(source.path, tag, _ROOTS) or source.error(
            f"is XML that begins with <{tag[:40]}>, which is no plane from XFLR5 or flow5, and no "
            "model from OpenVSP. Export the aircraft from one of those."
        )
