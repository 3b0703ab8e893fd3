"""Write schemas/ from the models: python tools/write_schemas.py"""

from pathlib import Path

from orbis_cli.jsonfile.schemas import MODELS, generated_schema

if __name__ == "__main__":
    for name in MODELS:
        path = Path(__file__).parent.parent / "schemas" / f"{name}.schema.json"
        path.write_bytes(generated_schema(name).encode())
