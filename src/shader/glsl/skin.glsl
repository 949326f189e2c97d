// <toonbench/skin.glsl>. A vertex shader that calls skinMatrix() gets a character's parts unbent, and bends them.
#pragma once

#ifdef HAS_SKIN
in vec4 skinJoints;
in vec4 skinWeights;
uniform highp sampler2D jointRows;

mat3x4 weightedJoint(float joint, float weight) {
    int row = int(joint);
    return weight * mat3x4(texelFetch(jointRows, ivec2(0, row), 0), texelFetch(jointRows, ivec2(1, row), 0),
                           texelFetch(jointRows, ivec2(2, row), 0));
}

mat4 skinMatrix() {
    return mat4(transpose(weightedJoint(skinJoints.x, skinWeights.x) + weightedJoint(skinJoints.y, skinWeights.y) +
                          weightedJoint(skinJoints.z, skinWeights.z) + weightedJoint(skinJoints.w, skinWeights.w)));
}
#else
#define skinMatrix() mat4(1.0)
#endif
