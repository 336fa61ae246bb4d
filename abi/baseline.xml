<abi-corpus version='2.1' tracking-non-reachable-types='yes'>
  <elf-function-symbols>
    <elf-symbol name='pt_abi_surface' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='abi/surface.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='c894953d'/>
    <type-decl name='char' size-in-bits='8' id='a84c031d'/>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1024' id='e3204322'>
      <subrange length='128' type-id='f0981eeb' id='1eb1687a'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='1600' id='ed3da487'>
      <subrange length='200' type-id='f0981eeb' id='53119c2f'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='192' id='6653bb13'>
      <subrange length='24' type-id='f0981eeb' id='fdd3342b'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='256' id='16dc656a'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='4096' id='9b924fd5'>
      <subrange length='512' type-id='f0981eeb' id='c11630dd'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a84c031d' size-in-bits='512' id='59daf3ef'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='a0eb0f08'/>
    <array-type-def dimensions='1' type-id='a0eb0f08' size-in-bits='256' id='ea094c0e'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <enum-decl name='__anonymous_enum__' is-anonymous='yes' is-non-reachable='yes' id='08f5ca17'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_OK' value='0'/>
      <enumerator name='PT_ERROR_ARGUMENT' value='1'/>
      <enumerator name='PT_ERROR_HANDLE' value='2'/>
      <enumerator name='PT_ERROR_MEMORY' value='3'/>
      <enumerator name='PT_ERROR_LIMIT' value='4'/>
      <enumerator name='PT_ERROR_STATE' value='5'/>
      <enumerator name='PT_ERROR_VERSION' value='6'/>
      <enumerator name='PT_ERROR_FORMAT' value='7'/>
      <enumerator name='PT_ERROR_SYSTEM' value='8'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__1' is-anonymous='yes' is-non-reachable='yes' id='08f5ca18'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_REPLICATION_DEFAULT' value='0'/>
      <enumerator name='PT_REPLICATION_PREDICTIVE_INTERPOLATION' value='1'/>
      <enumerator name='PT_REPLICATION_RESIMULATION' value='2'/>
      <enumerator name='PT_REPLICATION_NONE' value='3'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__10' is-anonymous='yes' is-non-reachable='yes' id='08f5ca19'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_IK_AXIS_FREE' value='0'/>
      <enumerator name='PT_IK_AXIS_LIMITED' value='1'/>
      <enumerator name='PT_IK_AXIS_LOCKED' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__11' is-anonymous='yes' is-non-reachable='yes' id='08f5ca1a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_IK_ROOT_PRE_PULL' value='0'/>
      <enumerator name='PT_IK_ROOT_PIN_TO_INPUT' value='1'/>
      <enumerator name='PT_IK_ROOT_FREE' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__12' is-anonymous='yes' is-non-reachable='yes' id='08f5ca1b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_IK_SOLVER' value='0'/>
      <enumerator name='PT_IK_BONE' value='1'/>
      <enumerator name='PT_IK_EFFECTOR' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__13' is-anonymous='yes' is-non-reachable='yes' id='08f5ca1c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_MOTION_PRESET' value='0'/>
      <enumerator name='PT_MOTION_FREE' value='1'/>
      <enumerator name='PT_MOTION_LIMITED' value='2'/>
      <enumerator name='PT_MOTION_LOCKED' value='3'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__14' is-anonymous='yes' is-non-reachable='yes' id='08f5ca1d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_DRIVE_TWIST_AND_SWING' value='0'/>
      <enumerator name='PT_DRIVE_SLERP' value='1'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__15' is-anonymous='yes' is-non-reachable='yes' id='08f5ca1e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_PLASTICITY_FREE' value='0'/>
      <enumerator name='PT_PLASTICITY_SHRINK' value='1'/>
      <enumerator name='PT_PLASTICITY_GROW' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__16' is-anonymous='yes' is-non-reachable='yes' id='08f5ca1f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_JOINT_FIXED' value='0'/>
      <enumerator name='PT_JOINT_POINT' value='1'/>
      <enumerator name='PT_JOINT_HINGE' value='2'/>
      <enumerator name='PT_JOINT_SLIDER' value='3'/>
      <enumerator name='PT_JOINT_CONE' value='4'/>
      <enumerator name='PT_JOINT_SWING_TWIST' value='5'/>
      <enumerator name='PT_JOINT_DISTANCE' value='6'/>
      <enumerator name='PT_JOINT_GENERIC' value='7'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__17' is-anonymous='yes' is-non-reachable='yes' id='08f5ca20'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_QUERY_IGNORE_STATIC' value='1'/>
      <enumerator name='PT_QUERY_IGNORE_KINEMATIC' value='2'/>
      <enumerator name='PT_QUERY_IGNORE_DYNAMIC' value='4'/>
      <enumerator name='PT_QUERY_BACK_FACES' value='8'/>
      <enumerator name='PT_QUERY_FROM_INSIDE' value='16'/>
      <enumerator name='PT_QUERY_ANY_HIT' value='32'/>
      <enumerator name='PT_QUERY_SENSORS' value='64'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__18' is-anonymous='yes' is-non-reachable='yes' id='08f5ca21'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_MOVE_BLOCKED' value='1'/>
      <enumerator name='PT_MOVE_FLOOR' value='2'/>
      <enumerator name='PT_MOVE_WALL' value='4'/>
      <enumerator name='PT_MOVE_CEILING' value='8'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__19' is-anonymous='yes' is-non-reachable='yes' id='08f5ca22'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_NET_SERVER' value='0'/>
      <enumerator name='PT_NET_CLIENT' value='1'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__2' is-anonymous='yes' is-non-reachable='yes' id='08f5ca23'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_SHAPE_SPHERE' value='0'/>
      <enumerator name='PT_SHAPE_CAPSULE' value='1'/>
      <enumerator name='PT_SHAPE_BOX' value='2'/>
      <enumerator name='PT_SHAPE_CYLINDER' value='3'/>
      <enumerator name='PT_SHAPE_HULL' value='4'/>
      <enumerator name='PT_SHAPE_PLANE' value='5'/>
      <enumerator name='PT_SHAPE_MESH' value='6'/>
      <enumerator name='PT_SHAPE_HEIGHT_FIELD' value='7'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__20' is-anonymous='yes' is-non-reachable='yes' id='08f5ca24'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_STATE_SUPPORTED' value='1'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__21' is-anonymous='yes' is-non-reachable='yes' id='08f5ca25'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_NET_APPEARED' value='0'/>
      <enumerator name='PT_NET_VANISHED' value='1'/>
      <enumerator name='PT_NET_BREAK_UNDONE' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__22' is-anonymous='yes' is-non-reachable='yes' id='08f5ca26'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_CALLBACK_LOCAL' value='1'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__23' is-anonymous='yes' is-non-reachable='yes' id='08f5ca27'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_WARNING_DELAY_JUMPS' value='1'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__24' is-anonymous='yes' is-non-reachable='yes' id='08f5ca28'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_EVENT_CONTACT_BEGIN' value='0'/>
      <enumerator name='PT_EVENT_CONTACT_END' value='1'/>
      <enumerator name='PT_EVENT_CONTACT_HIT' value='2'/>
      <enumerator name='PT_EVENT_JOINT_BROKE' value='3'/>
      <enumerator name='PT_EVENT_SENSOR_ENTER' value='4'/>
      <enumerator name='PT_EVENT_SENSOR_EXIT' value='5'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__25' is-anonymous='yes' is-non-reachable='yes' id='08f5ca29'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_EVENT_WHOLE_BODY' value='1'/>
      <enumerator name='PT_EVENT_REPLAYED' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__26' is-anonymous='yes' is-non-reachable='yes' id='08f5ca2a'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_BREAK_FORCE' value='0'/>
      <enumerator name='PT_BREAK_TORQUE' value='1'/>
      <enumerator name='PT_BREAK_REQUEST' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__27' is-anonymous='yes' is-non-reachable='yes' id='08f5ca2b'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_MASKS_MUTUAL' value='0'/>
      <enumerator name='PT_MASKS_ONE_WAY' value='1'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__3' is-anonymous='yes' is-non-reachable='yes' id='08f5ca2c'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_COMBINE_DEFAULT' value='0'/>
      <enumerator name='PT_COMBINE_GEOMETRIC_MEAN' value='1'/>
      <enumerator name='PT_COMBINE_AVERAGE' value='2'/>
      <enumerator name='PT_COMBINE_MINIMUM' value='3'/>
      <enumerator name='PT_COMBINE_MULTIPLY' value='4'/>
      <enumerator name='PT_COMBINE_MAXIMUM' value='5'/>
      <enumerator name='PT_COMBINE_SUM' value='6'/>
      <enumerator name='PT_COMBINE_SUBTRACT' value='7'/>
      <enumerator name='PT_COMBINE_OVERRIDE' value='8'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__4' is-anonymous='yes' is-non-reachable='yes' id='08f5ca2d'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_BODY_STATIC' value='0'/>
      <enumerator name='PT_BODY_KINEMATIC' value='1'/>
      <enumerator name='PT_BODY_DYNAMIC' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__5' is-anonymous='yes' is-non-reachable='yes' id='08f5ca2e'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_PUSH_IMPULSE' value='1'/>
      <enumerator name='PT_PUSH_AT_POINT' value='2'/>
      <enumerator name='PT_PUSH_STEADY' value='4'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__6' is-anonymous='yes' is-non-reachable='yes' id='08f5ca2f'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_CONTACTS_ALL' value='0'/>
      <enumerator name='PT_CONTACTS_STANDARD' value='1'/>
      <enumerator name='PT_CONTACTS_SWEPT' value='2'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__7' is-anonymous='yes' is-non-reachable='yes' id='08f5ca30'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_DRAW_SHAPES' value='1'/>
      <enumerator name='PT_DRAW_CONTACTS' value='2'/>
      <enumerator name='PT_DRAW_JOINT_FRAMES' value='4'/>
      <enumerator name='PT_DRAW_JOINT_LIMITS' value='8'/>
      <enumerator name='PT_DRAW_ALL' value='15'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__8' is-anonymous='yes' is-non-reachable='yes' id='08f5ca31'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_FIELD_BOOL' value='0'/>
      <enumerator name='PT_FIELD_UINT' value='1'/>
      <enumerator name='PT_FIELD_ENUM' value='2'/>
      <enumerator name='PT_FIELD_FLOAT' value='3'/>
      <enumerator name='PT_FIELD_VEC3' value='4'/>
      <enumerator name='PT_FIELD_QUAT' value='5'/>
    </enum-decl>
    <enum-decl name='__anonymous_enum__9' is-anonymous='yes' is-non-reachable='yes' id='08f5ca32'>
      <underlying-type type-id='9cac1fee'/>
      <enumerator name='PT_FIELD_DEGREES' value='1'/>
      <enumerator name='PT_FIELD_ABOVE_MINIMUM' value='2'/>
      <enumerator name='PT_FIELD_WRITE_ONLY' value='4'/>
    </enum-decl>
    <type-decl name='float' size-in-bits='32' id='a6c45d85'/>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='96' id='c723f882'>
      <subrange length='3' type-id='f0981eeb' id='56f209d2'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='128' id='87305fb5'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='a6c45d85' size-in-bits='288' id='c314e7ac'>
      <subrange length='9' type-id='f0981eeb' id='12e4273c'/>
    </array-type-def>
    <type-decl name='int' size-in-bits='32' id='95e97e5e'/>
    <array-type-def dimensions='1' type-id='95e97e5e' size-in-bits='64' id='e4266c7e'>
      <subrange length='2' type-id='f0981eeb' id='52efc4ef'/>
    </array-type-def>
    <type-decl name='long double' size-in-bits='128' id='a0eb0f09'/>
    <type-decl name='long int' size-in-bits='64' id='95e97e5f'/>
    <type-decl name='long long int' size-in-bits='64' id='95e97e60'/>
    <array-type-def dimensions='1' type-id='88323682' size-in-bits='1024' id='11e25b1f'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='46ea3fe2' size-in-bits='16384' id='547fc6f4'>
      <subrange length='32' type-id='f0981eeb' id='ae5bde82'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='12b4446e' size-in-bits='512' id='99e6d65d'>
      <subrange length='4' type-id='f0981eeb' id='16fe7105'/>
    </array-type-def>
    <type-decl name='short int' size-in-bits='16' id='95e97e61'/>
    <type-decl name='signed char' size-in-bits='8' id='28577a57'/>
    <class-decl name='__fsid_t' size-in-bits='64' is-struct='yes' is-non-reachable='yes' naming-typedef-id='0f35d263' visibility='default' id='ea35c84a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__val' type-id='e4266c7e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='max_align_t' size-in-bits='256' is-struct='yes' is-non-reachable='yes' naming-typedef-id='a63e493f' visibility='default' id='8e086428'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='__max_align_ll' type-id='95e97e60' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='__max_align_ld' type-id='a0eb0f09' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_allocator' size-in-bits='192' is-struct='yes' is-non-reachable='yes' visibility='default' id='680140fb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='allocate' type-id='71b26e6e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='1f6ac5aa' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_angular_drive' size-in-bits='672' is-struct='yes' is-non-reachable='yes' visibility='default' id='7fa4ee67'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='orientation_target' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='angular_velocity_target' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='mode' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='slerp' type-id='1f85c29f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='twist' type-id='1f85c29f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='swing' type-id='1f85c29f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='acceleration_mode' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_animation_frame' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='665773be'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='dt' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pose' type-id='47ef58dd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='previous_pose' type-id='47ef58dd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='placement' type-id='c313c832' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='previous_placement' type-id='c313c832' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_body_api' size-in-bits='1216' is-struct='yes' is-non-reachable='yes' visibility='default' id='934aaac9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='defaults' type-id='fa03b194' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape_defaults' type-id='242455e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='create' type-id='d1375625' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='destroy' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='get_settings' type-id='30751d16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='set_settings' type-id='eb7cf401' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='get_shape' type-id='a2604533' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='set_shapes' type-id='54e6262e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='info' type-id='48c2eb5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='get_states' type-id='b04b537a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='set_states' type-id='cd32c8e7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='move_to' type-id='117c98ee' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='push' type-id='5fd17315' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='moved' type-id='96b51149' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='list' type-id='6732ccc0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='set_sleeping' type-id='f338dc25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='set_exception' type-id='edaef35b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='list_sensed' type-id='6732ccc0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_body_info' size-in-bits='768' is-struct='yes' is-non-reachable='yes' visibility='default' id='11a433df'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='shape_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='world' type-id='3e1119eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mass' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='center_of_mass' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='inertia' type-id='c314e7ac' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='bounds_min' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='bounds_max' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='sleeping' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_body_settings' size-in-bits='1152' is-struct='yes' is-non-reachable='yes' visibility='default' id='d7885446'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mass' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='center_of_mass' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='inertia' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='inertia_rotation' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='linear_damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='angular_damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='gravity_scale' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='hit_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='collision_layer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='collision_mask' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='override_center_of_mass' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='744'>
        <var-decl name='lock_linear_x' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='752'>
        <var-decl name='lock_linear_y' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='760'>
        <var-decl name='lock_linear_z' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='lock_angular_x' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='776'>
        <var-decl name='lock_angular_y' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='784'>
        <var-decl name='lock_angular_z' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='792'>
        <var-decl name='gyroscopic' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='continuous' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='808'>
        <var-decl name='allow_sleep' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='816'>
        <var-decl name='report_contacts' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='824'>
        <var-decl name='enabled' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='sensor' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='864'>
        <var-decl name='friction_combine' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='restitution_combine' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='surface_velocity' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='surface_angular_velocity' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1120'>
        <var-decl name='replication_mode' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_body_state' size-in-bits='416' is-struct='yes' is-non-reachable='yes' visibility='default' id='ff8a527c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rotation' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='linear_velocity' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='angular_velocity' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_bone_pose' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='f5c65fd0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rotation' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='scale' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_cast' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='d6f87571'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='from' type-id='3309245c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='travel' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_cone_limit' size-in-bits='288' is-struct='yes' is-non-reachable='yes' visibility='default' id='33f5c479'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='swing1_motion' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='swing2_motion' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='swing1_limit' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='swing2_limit' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='response' type-id='706cb192' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_contact_api' size-in-bits='576' is-struct='yes' is-non-reachable='yes' visibility='default' id='0b97d5a5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='list_pairs' type-id='4dad03f8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='list' type-id='66dc88e4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='list_of_body' type-id='828dee8a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='get_pair' type-id='3114bbe5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='get' type-id='1105666f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='clear' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='supply' type-id='7b58ffcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='supplied_impulses' type-id='a86e7f7e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_contact_info' size-in-bits='1664' is-struct='yes' is-non-reachable='yes' visibility='default' id='1e407fdb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='point_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='pair' type-id='49108fe9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='body_a' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='body_b' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='shape_a' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='shape_b' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='sub_shape' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='sleeping' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='360'>
        <var-decl name='swept' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='created_epoch' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='last_epoch' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='normal' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='points' type-id='11e25b1f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_contact_point' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='d354e2e7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='separation' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='normal_impulse' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='friction_impulse' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_context' size-in-bits='64' is-struct='yes' is-non-reachable='yes' visibility='default' id='8bec816d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='state' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_core_api' size-in-bits='192' is-struct='yes' is-non-reachable='yes' visibility='default' id='6bbe188a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='last_error' type-id='474a63c7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='info' type-id='27804ac0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_debug_api' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='099f9cba'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='draw' type-id='e5fb3da0' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_drawing' size-in-bits='224' is-struct='yes' is-non-reachable='yes' visibility='default' id='2588afec'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='subjects' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='marker_size' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='center' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='range' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_drive' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='1ca43006'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='stiffness' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='max_force' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='enable_position' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='104'>
        <var-decl name='enable_velocity' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_event' size-in-bits='1088' is-struct='yes' is-non-reachable='yes' visibility='default' id='8c01225e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='source' type-id='ea3291ab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='body_a' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='body_b' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='user_data_a' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='user_data_b' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='shape_a' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='shape_b' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='point' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='normal' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='approach_speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='800'>
        <var-decl name='impulse' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='force' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='torque' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='cause' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1056'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_field_info' size-in-bits='3904' is-struct='yes' is-non-reachable='yes' visibility='default' id='78b3d77f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='width' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='length_power' type-id='3ff5601b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='minimum' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='maximum' type-id='a0eb0f08' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='default_value' type-id='ea094c0e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='name' type-id='59daf3ef' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='unit' type-id='6653bb13' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='choices' type-id='e3204322' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='help' type-id='ed3da487' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_fields_api' size-in-bits='576' is-struct='yes' is-non-reachable='yes' visibility='default' id='bd397fe0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='table_name' type-id='d54bba5d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='count' type-id='a59031d0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='describe' type-id='da22149a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='defaults' type-id='a855dd7e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='write' type-id='d4ccfc96' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='read' type-id='207d0ed1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='set' type-id='41272203' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='get' type-id='a7d7d43e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_focal_body' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='e6ed8010'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='body' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_geometry_api' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='e8d0e3d9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='release' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='create_hull' type-id='6347fc31' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='get_hull' type-id='5aba0e5b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='create_mesh' type-id='34f5de3c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='create_height_field' type-id='72b20b4d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='get_mesh' type-id='d539e914' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='get_height_field' type-id='6e1d7631' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_height_field_data' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='9beb7e7b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='columns' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rows' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='two_sided' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='heights' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='holes' type-id='9f7200cf' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_hit' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='ebebef53'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='body' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='shape' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='sub_shape' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='own_shape' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='fraction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='separation' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='point' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='normal' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_host' size-in-bits='448' is-struct='yes' is-non-reachable='yes' visibility='default' id='f7b53d6c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='lanes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='allocator' type-id='58911c4a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='jobs' type-id='4d1ef270' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_host_contact' size-in-bits='960' is-struct='yes' is-non-reachable='yes' visibility='default' id='3594a75f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='body' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='other' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='point_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='normal' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='surface_velocity' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='points' type-id='99e6d65d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_host_impulse' size-in-bits='224' is-struct='yes' is-non-reachable='yes' visibility='default' id='9115ec20'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='normal' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='friction' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_host_point' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='a1364185'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='separation' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ik_api' size-in-bits='704' is-struct='yes' is-non-reachable='yes' visibility='default' id='333f80f1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='create' type-id='25a3b9cf' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='destroy' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='set_effectors' type-id='2e5d75a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='count' type-id='dc3bb6bb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='get_settings' type-id='72e43f71' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='set_settings' type-id='72e43f71' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='get' type-id='71f9bfb6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='set' type-id='dc88f8fb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='solve' type-id='cbed65c2' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='solve_batch' type-id='8fef7804' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ik_bone_settings' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='89aa1caf'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='rotation_stiffness' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position_stiffness' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='x' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='y' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='z' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='min_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='min_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='min_z' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='max_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='max_z' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='preferred_angles' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='use_preferred_angles' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='488'>
        <var-decl name='excluded' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ik_effector_settings' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='20f27db1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='bone' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='rotation' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='position_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='rotation_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='strength_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='chain_depth' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='pull_chain_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='pin_rotation' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='has_position' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='488'>
        <var-decl name='has_rotation' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ik_solver_settings' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='ace31bdc'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='root' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='iterations' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='root_behavior' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='pre_pull' type-id='e7f43f72' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='global_pull_chain_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='max_angle' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='tolerance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='allow_stretch' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ik_target' size-in-bits='288' is-struct='yes' is-non-reachable='yes' visibility='default' id='4c57ea86'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rotation' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='position_weight' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rotation_weight' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_input' size-in-bits='640' is-struct='yes' is-non-reachable='yes' visibility='default' id='73731046'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='player' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='bytes' type-id='b4ced8f2' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_job_system' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='3738bf9f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='run' type-id='de26e0e3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_joint_api' size-in-bits='896' is-struct='yes' is-non-reachable='yes' visibility='default' id='b07e8c51'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='defaults' type-id='324725a4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='apply_shorthand' type-id='fdc3eb82' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='create' type-id='54650306' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='destroy' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='disconnect' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='get_settings' type-id='b301fddc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='get_states' type-id='5b8e7810' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='get_profile' type-id='f56d3134' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='set_profile' type-id='a140c897' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='set_targets' type-id='8fd9899e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='define_profile' type-id='5838fe90' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='use_profile' type-id='6efd42b8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='list' type-id='b83684aa' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_joint_profile' size-in-bits='2688' is-struct='yes' is-non-reachable='yes' visibility='default' id='9e75722c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='linear_limit' type-id='bfd05834' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='cone_limit' type-id='c48a0e32' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='twist_limit' type-id='fede3544' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='linear_drive' type-id='aca46577' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1504'>
        <var-decl name='angular_drive' type-id='eceeae3e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2176'>
        <var-decl name='linear_friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2208'>
        <var-decl name='angular_friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='linear_break_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2272'>
        <var-decl name='angular_break_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2304'>
        <var-decl name='linear_plasticity_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2336'>
        <var-decl name='angular_plasticity_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2368'>
        <var-decl name='linear_plasticity_type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2400'>
        <var-decl name='contact_transfer_scale' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='shock_propagation_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2464'>
        <var-decl name='projection_linear_tolerance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='projection_angular_tolerance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2528'>
        <var-decl name='projection_linear_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2560'>
        <var-decl name='projection_angular_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2592'>
        <var-decl name='disable_collision' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2600'>
        <var-decl name='linear_breakable' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2608'>
        <var-decl name='angular_breakable' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2616'>
        <var-decl name='linear_plasticity' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2624'>
        <var-decl name='angular_plasticity' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2632'>
        <var-decl name='parent_dominates' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2640'>
        <var-decl name='enable_mass_conditioning' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2648'>
        <var-decl name='enable_shock_propagation' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2656'>
        <var-decl name='enable_projection' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_joint_settings' size-in-bits='768' is-struct='yes' is-non-reachable='yes' visibility='default' id='3a81f1ae'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parent' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='child' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='user_data' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='frame' type-id='3309245c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='child_anchor' type-id='3309245c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='has_child_anchor' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='712'>
        <var-decl name='local_frames' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_joint_state' size-in-bits='384' is-struct='yes' is-non-reachable='yes' visibility='default' id='4b443574'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='offset' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='twist' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='swing1' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='swing2' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='force' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='torque' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_joint_targets' size-in-bits='416' is-struct='yes' is-non-reachable='yes' visibility='default' id='1985070f'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='velocity' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='orientation' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='angular_velocity' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_library' size-in-bits='8448' is-struct='yes' is-non-reachable='yes' visibility='default' id='2afc5aa5'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='context' type-id='2a6ad2dd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='core' type-id='2a0c4d39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='fields' type-id='f9c84adb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='world' type-id='e98bb174' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1536'>
        <var-decl name='body' type-id='d364f832' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2752'>
        <var-decl name='geometry' type-id='d5e8b646' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3264'>
        <var-decl name='debug' type-id='4dc7f7ff' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3392'>
        <var-decl name='query' type-id='0cf7a7d4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4032'>
        <var-decl name='joint' type-id='00152100' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4928'>
        <var-decl name='contact' type-id='18e2d344' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='5504'>
        <var-decl name='ik' type-id='0899071a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6208'>
        <var-decl name='ragdoll' type-id='7cbc8d7f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='6720'>
        <var-decl name='snapshot' type-id='4912e29a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='7232'>
        <var-decl name='replication' type-id='2cfe916e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_limit_response' size-in-bits='160' is-struct='yes' is-non-reachable='yes' visibility='default' id='7d1e8e6d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='stiffness' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='contact_distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='soft' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='136'>
        <var-decl name='acceleration_mode' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_line' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='b9928a10'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='from' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='to' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='color' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='subject' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='object' type-id='ea3291ab' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_linear_drive' size-in-bits='608' is-struct='yes' is-non-reachable='yes' visibility='default' id='da91849c'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position_target' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='velocity_target' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='x' type-id='1f85c29f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='y' type-id='1f85c29f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='z' type-id='1f85c29f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='acceleration_mode' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_linear_limit' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='663b1807'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='x_motion' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='y_motion' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='z_motion' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='lower' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='upper' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='response' type-id='706cb192' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_mesh_data' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='6842d2a4'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='vertex_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='triangle_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='two_sided' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='vertices' type-id='bc47ccdc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='indices' type-id='a6798dcc' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_message' size-in-bits='4096' is-struct='yes' is-non-reachable='yes' visibility='default' id='3754dc49'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='text' type-id='9b924fd5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_move_result' size-in-bits='17088' is-struct='yes' is-non-reachable='yes' visibility='default' id='64db43f9'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='travel' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='recovery' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='remainder' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='fraction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='floor_normal' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='floor_velocity' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='floor' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='hit_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='hits' type-id='547fc6f4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_move_settings' size-in-bits='288' is-struct='yes' is-non-reachable='yes' visibility='default' id='8a57d8cd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='skin' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='up' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='max_slope' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='step_height' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='snap_length' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='max_slides' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_net_event' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='4569a0da'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='reserved' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='object' type-id='e43bbd62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='pose' type-id='3309245c' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_net_object' size-in-bits='128' is-struct='yes' is-non-reachable='yes' visibility='default' id='25b3414d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='object' type-id='ea3291ab' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='kind' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_net_state' size-in-bits='576' is-struct='yes' is-non-reachable='yes' visibility='default' id='68fa8bd3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='body' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='state' type-id='d7a2373b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_pair_info' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='cda13633'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='contact_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='body_a' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='body_b' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='created_epoch' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='last_epoch' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_plugin' size-in-bits='448' is-struct='yes' is-non-reachable='yes' visibility='default' id='9adf1b7d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='abi_version' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='version' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='find_table' type-id='af778089' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='open' type-id='1d1955ad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='close' type-id='cac7f4a8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='hand_over' type-id='bef88d41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='take_over' type-id='ca5a30e1' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_plugin_info' size-in-bits='384' is-struct='yes' is-non-reachable='yes' visibility='default' id='9afd4736'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='abi_version' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='lanes' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='threads' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='version' type-id='16dc656a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_pose' size-in-bits='224' is-struct='yes' is-non-reachable='yes' visibility='default' id='649b1647'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='rotation' type-id='87305fb5' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_push' size-in-bits='384' is-struct='yes' is-non-reachable='yes' visibility='default' id='08701d42'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='body' type-id='256bc49d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='linear' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='angular' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='point' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_query_api' size-in-bits='640' is-struct='yes' is-non-reachable='yes' visibility='default' id='8ea8c071'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rays' type-id='6f40ccb0' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='casts' type-id='7a9a8964' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='closest' type-id='f0212170' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='rays_all' type-id='adf21b44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='overlaps' type-id='36992a04' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='points' type-id='cdf4fd55' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='move_defaults' type-id='ca32f2a9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='test_motion' type-id='5704844a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='move_and_slide' type-id='5704844a' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_query_filter' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='15fdbb4d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='flags' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='ignored_layers' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='ignored_body_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='ignored_bodies' type-id='a68f3725' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='accept' type-id='7754206a' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='user' type-id='eaa32e2f' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ragdoll_api' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='9469dc8a'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='create' type-id='84d2e885' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='destroy' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='get_bones' type-id='b96bf6bd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='place' type-id='bda0efad' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='drive' type-id='bf5860bd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='read_pose' type-id='1050b821' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='count_bones' type-id='478e21d9' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ragdoll_bone_settings' size-in-bits='416' is-struct='yes' is-non-reachable='yes' visibility='default' id='b9837a38'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='bone' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='mass' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='swing_limit' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='twist_limit' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='hinge_axis' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='lower_limit' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='upper_limit' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='strength' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='has_body' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ragdoll_description' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='e9b35ee0'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='root' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='skeleton' type-id='1e89b4e4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='settings' type-id='8f3e294e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bones' type-id='97a2311d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='bone_count' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ragdoll_settings' size-in-bits='384' is-struct='yes' is-non-reachable='yes' visibility='default' id='30a24eeb'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='mass' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='min_bone_length' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='linear_damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='angular_damping' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='collision_layer' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='collision_mask' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='drive_frequency' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='drive_damping_ratio' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='self_collision' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='360'>
        <var-decl name='balance_joint' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_ray' size-in-bits='192' is-struct='yes' is-non-reachable='yes' visibility='default' id='8067d54e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='origin' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='travel' type-id='c723f882' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_replication_api' size-in-bits='1216' is-struct='yes' is-non-reachable='yes' visibility='default' id='2abf7833'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='create' type-id='f003d6e1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='destroy' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='set_callback' type-id='2e366253' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='add' type-id='b40abc2e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='find' type-id='078c62b8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='connect' type-id='54c84b2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='disconnect' type-id='8d36ed77' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='set_focus' type-id='f8fd98eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='write_packet' type-id='4f172265' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='read_packet' type-id='e082e669' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='set_input' type-id='84eb71a3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='pace' type-id='478e21d9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='submit_states' type-id='c997e71c' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='reconcile' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='take_events' type-id='8a2bc056' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='render_poses' type-id='da5b2ca1' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='body_info' type-id='9745877f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='status' type-id='0a05688d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_replication_info' size-in-bits='704' is-struct='yes' is-non-reachable='yes' visibility='default' id='34c03901'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='id' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='mode' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='delay' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='lead' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='state_tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='target' type-id='d7a2373b' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_replication_settings' size-in-bits='768' is-struct='yes' is-non-reachable='yes' visibility='default' id='17af8524'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='send_interval' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='send_tolerance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='round_trip_time' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='correction_time' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='extrapolation_limit' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='hard_snap_distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='stuck_time' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='correction_time_base' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='correction_time_min' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='correction_time_multiplier' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='interpolation_time_multiplier' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='resim_position_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='resim_rotation_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='resim_linear_velocity_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='resim_angular_velocity_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='history_duration' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='render_correction_time' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='render_snap_distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='minimum_base_distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='608'>
        <var-decl name='base_distance_radius_multiplier' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='base_distances_for_resimulation_mode' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='672'>
        <var-decl name='base_distances_for_full_prediction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='time_over_distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='enable_lod' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_replication_status' size-in-bits='768' is-struct='yes' is-non-reachable='yes' visibility='default' id='6945649b'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='warnings' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='remote_tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='round_trip_time' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='time_ahead' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='history_ticks' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='owed_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='packets_lost' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='inputs_missed' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='rewinds' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='island_rewinds' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='replayed_ticks' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='late_states' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='snaps' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_setting' size-in-bits='320' is-struct='yes' is-non-reachable='yes' visibility='default' id='02a1b8ce'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='80f4b756' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='value' type-id='ea094c0e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_shape_settings' size-in-bits='768' is-struct='yes' is-non-reachable='yes' visibility='default' id='30cca8cd'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='type' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='radius' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='half_height' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='half_extents' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='position' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='rotation' type-id='87305fb5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='density' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='friction' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='restitution' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='544'>
        <var-decl name='scale' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='geometry' type-id='86a9a469' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='friction_combine' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='736'>
        <var-decl name='restitution_combine' type-id='8f92235e' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_skeleton' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='5a63ba41'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='bone_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='parents' type-id='a6798dcc' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='reference' type-id='47ef58dd' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='units_per_metre' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_snapshot_api' size-in-bits='512' is-struct='yes' is-non-reachable='yes' visibility='default' id='4d448db1'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='create' type-id='095b192e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='destroy' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='info' type-id='a897d8e5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='save' type-id='8d36ed78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='restore' type-id='8d36ed78' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='serialize' type-id='a339c51f' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='deserialize' type-id='84eb71a4' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_snapshot_info' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='6f3d3c97'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='world' type-id='3e1119eb' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='bytes' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_tick' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='2c7d96e7'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='input_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='inputs' type-id='27069a6b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='tick' type-id='9c313c2d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='dt' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='replayed' type-id='c894953d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_twist_limit' size-in-bits='256' is-struct='yes' is-non-reachable='yes' visibility='default' id='0552ae1d'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='motion' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='lower' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='upper' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='response' type-id='706cb192' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_world_api' size-in-bits='704' is-struct='yes' is-non-reachable='yes' visibility='default' id='96e87941'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='defaults' type-id='08e97e16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='create' type-id='43ec2134' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='destroy' type-id='f233bbf5' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='get_settings' type-id='4d699180' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='set_settings' type-id='43d860e9' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='step' type-id='75f9887b' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='events' type-id='43ca247e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='statistics' type-id='78bcdd92' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='state_hash' type-id='c0111350' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='shift_origin' type-id='bd7d5210' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_world_settings' size-in-bits='1248' is-struct='yes' is-non-reachable='yes' visibility='default' id='f7511a5e'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='units_per_metre' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='gravity' type-id='c723f882' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='contact_margin' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='point_match_distance' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='sweep_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='restitution_threshold' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='max_linear_speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='max_angular_speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='sleep_speed' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='sleep_time' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='mask_rule' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='allow_sleep' type-id='c894953d' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='replication' type-id='1884e4ef' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pt_world_statistics' size-in-bits='640' is-struct='yes' is-non-reachable='yes' visibility='default' id='149e1448'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='struct_size' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='body_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='awake_body_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='joint_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='pair_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='contact_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='contact_block_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='active_standard_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='active_swept_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='288'>
        <var-decl name='contacts_created' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='contacts_reused' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='352'>
        <var-decl name='contacts_pruned' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='pairs_pruned' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='416'>
        <var-decl name='island_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='direct_joint_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='direct_solve_count' type-id='8f92235e' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='worst_joint_gap' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='epoch' type-id='9c313c2d' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='256' is-struct='yes' is-anonymous='yes' is-non-reachable='yes' visibility='default' id='e7f43f72'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='position_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='position_alpha_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='position_alpha_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='position_alpha_z' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='rotation_alpha' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='rotation_alpha_x' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='rotation_alpha_y' type-id='a6c45d85' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='224'>
        <var-decl name='rotation_alpha_z' type-id='a6c45d85' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__blkcnt64_t' type-id='95e97e5f' id='4e711bf1'/>
    <typedef-decl name='__blkcnt_t' type-id='95e97e5f' id='dbc43803'/>
    <typedef-decl name='__blksize_t' type-id='95e97e5f' id='d3f10a7f'/>
    <typedef-decl name='__caddr_t' type-id='26a90f95' id='5e5c3347'/>
    <typedef-decl name='__clock_t' type-id='95e97e5f' id='4d66c6d7'/>
    <typedef-decl name='__clockid_t' type-id='95e97e5e' id='08f9a87a'/>
    <typedef-decl name='__daddr_t' type-id='95e97e5e' id='b89ae26a'/>
    <typedef-decl name='__dev_t' type-id='f0981eeb' id='35ed8932'/>
    <typedef-decl name='__fsblkcnt64_t' type-id='f0981eeb' id='95fe1a02'/>
    <typedef-decl name='__fsblkcnt_t' type-id='f0981eeb' id='5848df78'/>
    <typedef-decl name='__fsfilcnt64_t' type-id='f0981eeb' id='0c3a4dde'/>
    <typedef-decl name='__fsfilcnt_t' type-id='f0981eeb' id='9d650af4'/>
    <typedef-decl name='__fsid_t' type-id='ea35c84a' id='0f35d263'/>
    <typedef-decl name='__fsword_t' type-id='95e97e5f' id='6028cbfe'/>
    <typedef-decl name='__gid_t' type-id='f0981eec' id='d94ec6d9'/>
    <typedef-decl name='__id_t' type-id='f0981eec' id='52c7754c'/>
    <typedef-decl name='__ino64_t' type-id='f0981eeb' id='71288a47'/>
    <typedef-decl name='__ino_t' type-id='f0981eeb' id='e43e523d'/>
    <typedef-decl name='__int16_t' type-id='95e97e61' id='03896e23'/>
    <typedef-decl name='__int32_t' type-id='95e97e5e' id='33f57a65'/>
    <typedef-decl name='__int64_t' type-id='95e97e5f' id='0c9942d2'/>
    <typedef-decl name='__int8_t' type-id='28577a57' id='2171a512'/>
    <typedef-decl name='__int_least16_t' type-id='03896e23' id='440a169d'/>
    <typedef-decl name='__int_least32_t' type-id='33f57a65' id='ddb72003'/>
    <typedef-decl name='__int_least64_t' type-id='0c9942d2' id='9defd94c'/>
    <typedef-decl name='__int_least8_t' type-id='2171a512' id='0496b3ac'/>
    <typedef-decl name='__intmax_t' type-id='95e97e5f' id='5b475db0'/>
    <typedef-decl name='__intptr_t' type-id='95e97e5f' id='1f01f664'/>
    <typedef-decl name='__key_t' type-id='95e97e5e' id='5b261fc2'/>
    <typedef-decl name='__loff_t' type-id='724e4de6' id='00c9d214'/>
    <typedef-decl name='__mode_t' type-id='f0981eec' id='e1c52942'/>
    <typedef-decl name='__nlink_t' type-id='f0981eeb' id='80f0b9df'/>
    <typedef-decl name='__off64_t' type-id='95e97e5f' id='724e4de6'/>
    <typedef-decl name='__off_t' type-id='95e97e5f' id='79989e9c'/>
    <typedef-decl name='__pid_t' type-id='95e97e5e' id='3629bad8'/>
    <typedef-decl name='__quad_t' type-id='95e97e5f' id='2632227a'/>
    <typedef-decl name='__rlim64_t' type-id='f0981eeb' id='8d03956f'/>
    <typedef-decl name='__rlim_t' type-id='f0981eeb' id='4eb8ed85'/>
    <typedef-decl name='__sig_atomic_t' type-id='95e97e5e' id='7b7dbec6'/>
    <typedef-decl name='__socklen_t' type-id='f0981eec' id='83f97a0a'/>
    <typedef-decl name='__ssize_t' type-id='95e97e5f' id='41060289'/>
    <typedef-decl name='__suseconds64_t' type-id='95e97e5f' id='194a2e3e'/>
    <typedef-decl name='__suseconds_t' type-id='95e97e5f' id='5b102a54'/>
    <typedef-decl name='__syscall_slong_t' type-id='95e97e5f' id='03085adc'/>
    <typedef-decl name='__syscall_ulong_t' type-id='f0981eeb' id='35a9dffa'/>
    <typedef-decl name='__time_t' type-id='95e97e5f' id='65eda9c0'/>
    <typedef-decl name='__timer_t' type-id='eaa32e2f' id='df209b60'/>
    <typedef-decl name='__u_char' type-id='002ac4a6' id='2a81e2b2'/>
    <typedef-decl name='__u_int' type-id='f0981eec' id='8ae6822f'/>
    <typedef-decl name='__u_long' type-id='f0981eeb' id='b23861b8'/>
    <typedef-decl name='__u_quad_t' type-id='f0981eeb' id='5f3d50a6'/>
    <typedef-decl name='__u_short' type-id='f0981eed' id='46c660f8'/>
    <typedef-decl name='__uid_t' type-id='f0981eec' id='cc5fcceb'/>
    <typedef-decl name='__uint16_t' type-id='f0981eed' id='253c2d2a'/>
    <typedef-decl name='__uint32_t' type-id='f0981eec' id='62f1140c'/>
    <typedef-decl name='__uint64_t' type-id='f0981eeb' id='8910171f'/>
    <typedef-decl name='__uint8_t' type-id='002ac4a6' id='c51d6389'/>
    <typedef-decl name='__uint_least16_t' type-id='253c2d2a' id='cb3515d8'/>
    <typedef-decl name='__uint_least32_t' type-id='62f1140c' id='462ad2fe'/>
    <typedef-decl name='__uint_least64_t' type-id='8910171f' id='df70464d'/>
    <typedef-decl name='__uint_least8_t' type-id='c51d6389' id='3c9f314f'/>
    <typedef-decl name='__uintmax_t' type-id='f0981eeb' id='04d82f4b'/>
    <typedef-decl name='__useconds_t' type-id='f0981eec' id='4e80d4b1'/>
    <typedef-decl name='int16_t' type-id='03896e23' id='23bd8cb5'/>
    <typedef-decl name='int32_t' type-id='33f57a65' id='3ff5601b'/>
    <typedef-decl name='int64_t' type-id='0c9942d2' id='9da381c4'/>
    <typedef-decl name='int8_t' type-id='2171a512' id='ee31ee44'/>
    <typedef-decl name='int_fast16_t' type-id='95e97e5f' id='c7815478'/>
    <typedef-decl name='int_fast32_t' type-id='95e97e5f' id='44f17a9e'/>
    <typedef-decl name='int_fast64_t' type-id='95e97e5f' id='4f17bd6d'/>
    <typedef-decl name='int_fast8_t' type-id='28577a57' id='498a9b6f'/>
    <typedef-decl name='int_least16_t' type-id='440a169d' id='6499745f'/>
    <typedef-decl name='int_least32_t' type-id='ddb72003' id='baede4c9'/>
    <typedef-decl name='int_least64_t' type-id='9defd94c' id='6400a046'/>
    <typedef-decl name='int_least8_t' type-id='0496b3ac' id='2e8077ee'/>
    <typedef-decl name='intmax_t' type-id='5b475db0' id='e104d842'/>
    <typedef-decl name='intptr_t' type-id='95e97e5f' id='33dbba72'/>
    <typedef-decl name='max_align_t' type-id='8e086428' id='a63e493f'/>
    <typedef-decl name='pt_allocator' type-id='680140fb' id='58911c4a'/>
    <typedef-decl name='pt_angular_drive' type-id='7fa4ee67' id='eceeae3e'/>
    <typedef-decl name='pt_animation_frame' type-id='665773be' id='43fa746f'/>
    <typedef-decl name='pt_body' type-id='ea3291ab' id='256bc49d'/>
    <typedef-decl name='pt_body_api' type-id='934aaac9' id='d364f832'/>
    <typedef-decl name='pt_body_info' type-id='11a433df' id='e7aa6116'/>
    <typedef-decl name='pt_body_settings' type-id='d7885446' id='deb2c453'/>
    <typedef-decl name='pt_body_state' type-id='ff8a527c' id='d7a2373b'/>
    <typedef-decl name='pt_bone_pose' type-id='f5c65fd0' id='043e4495'/>
    <typedef-decl name='pt_cast' type-id='d6f87571' id='78f52d36'/>
    <typedef-decl name='pt_cone_limit' type-id='33f5c479' id='c48a0e32'/>
    <typedef-decl name='pt_contact' type-id='ea3291ab' id='a031c97b'/>
    <typedef-decl name='pt_contact_api' type-id='0b97d5a5' id='18e2d344'/>
    <typedef-decl name='pt_contact_info' type-id='1e407fdb' id='b97f8c90'/>
    <typedef-decl name='pt_contact_point' type-id='d354e2e7' id='88323682'/>
    <typedef-decl name='pt_context' type-id='8bec816d' id='e93e5f84'/>
    <typedef-decl name='pt_core_api' type-id='6bbe188a' id='2a0c4d39'/>
    <typedef-decl name='pt_debug_api' type-id='099f9cba' id='4dc7f7ff'/>
    <typedef-decl name='pt_drawing' type-id='2588afec' id='86df1efd'/>
    <typedef-decl name='pt_drive' type-id='1ca43006' id='1f85c29f'/>
    <typedef-decl name='pt_entry_function' type-id='d29c9785' id='434b98a4'/>
    <typedef-decl name='pt_event' type-id='8c01225e' id='ebfa8d27'/>
    <typedef-decl name='pt_field_info' type-id='78b3d77f' id='4c33571c'/>
    <typedef-decl name='pt_fields_api' type-id='bd397fe0' id='f9c84adb'/>
    <typedef-decl name='pt_focal_body' type-id='e6ed8010' id='f7868563'/>
    <typedef-decl name='pt_geometry' type-id='ea3291ab' id='86a9a469'/>
    <typedef-decl name='pt_geometry_api' type-id='e8d0e3d9' id='d5e8b646'/>
    <typedef-decl name='pt_handle' type-id='9c313c2d' id='ea3291ab'/>
    <typedef-decl name='pt_height_field_data' type-id='9beb7e7b' id='5186cfea'/>
    <typedef-decl name='pt_hit' type-id='ebebef53' id='46ea3fe2'/>
    <typedef-decl name='pt_host' type-id='f7b53d6c' id='b907eb77'/>
    <typedef-decl name='pt_host_contact' type-id='3594a75f' id='a45beac4'/>
    <typedef-decl name='pt_host_impulse' type-id='9115ec20' id='2d7e61ab'/>
    <typedef-decl name='pt_host_point' type-id='a1364185' id='12b4446e'/>
    <typedef-decl name='pt_ik_api' type-id='333f80f1' id='0899071a'/>
    <typedef-decl name='pt_ik_bone_settings' type-id='89aa1caf' id='bd9e1d88'/>
    <typedef-decl name='pt_ik_effector_settings' type-id='20f27db1' id='de4409ba'/>
    <typedef-decl name='pt_ik_solver_settings' type-id='ace31bdc' id='e0f017e7'/>
    <typedef-decl name='pt_ik_target' type-id='4c57ea86' id='9ef980bf'/>
    <typedef-decl name='pt_input' type-id='73731046' id='1b21c9d3'/>
    <typedef-decl name='pt_job_system' type-id='3738bf9f' id='4d1ef270'/>
    <typedef-decl name='pt_joint' type-id='ea3291ab' id='4cd2fcef'/>
    <typedef-decl name='pt_joint_api' type-id='b07e8c51' id='00152100'/>
    <typedef-decl name='pt_joint_profile' type-id='9e75722c' id='895ce715'/>
    <typedef-decl name='pt_joint_settings' type-id='3a81f1ae' id='7555c07d'/>
    <typedef-decl name='pt_joint_state' type-id='4b443574' id='947934e5'/>
    <typedef-decl name='pt_joint_targets' type-id='1985070f' id='2cfcc73e'/>
    <typedef-decl name='pt_library' type-id='2afc5aa5' id='56f9a638'/>
    <typedef-decl name='pt_limit_response' type-id='7d1e8e6d' id='706cb192'/>
    <typedef-decl name='pt_line' type-id='b9928a10' id='7e82023f'/>
    <typedef-decl name='pt_linear_drive' type-id='da91849c' id='aca46577'/>
    <typedef-decl name='pt_linear_limit' type-id='663b1807' id='bfd05834'/>
    <typedef-decl name='pt_mesh_data' type-id='6842d2a4' id='a44629f1'/>
    <typedef-decl name='pt_message' type-id='3754dc49' id='734a774c'/>
    <typedef-decl name='pt_move_result' type-id='64db43f9' id='dbfb1718'/>
    <typedef-decl name='pt_move_settings' type-id='8a57d8cd' id='8ba6d1a4'/>
    <typedef-decl name='pt_net_event' type-id='4569a0da' id='c3a5cb27'/>
    <typedef-decl name='pt_net_object' type-id='25b3414d' id='e43bbd62'/>
    <typedef-decl name='pt_net_state' type-id='68fa8bd3' id='10f05b2e'/>
    <typedef-decl name='pt_pair' type-id='ea3291ab' id='49108fe9'/>
    <typedef-decl name='pt_pair_info' type-id='cda13633' id='a01f667a'/>
    <typedef-decl name='pt_plugin' type-id='9adf1b7d' id='43c335d2'/>
    <typedef-decl name='pt_plugin_info' type-id='9afd4736' id='49dda453'/>
    <typedef-decl name='pt_pose' type-id='649b1647' id='3309245c'/>
    <typedef-decl name='pt_push' type-id='08701d42' id='86402855'/>
    <typedef-decl name='pt_query_api' type-id='8ea8c071' id='0cf7a7d4'/>
    <typedef-decl name='pt_query_filter' type-id='15fdbb4d' id='f4f4e05e'/>
    <typedef-decl name='pt_ragdoll' type-id='ea3291ab' id='f59e2050'/>
    <typedef-decl name='pt_ragdoll_api' type-id='9469dc8a' id='7cbc8d7f'/>
    <typedef-decl name='pt_ragdoll_bone_settings' type-id='b9837a38' id='8c6ba6d5'/>
    <typedef-decl name='pt_ragdoll_description' type-id='e9b35ee0' id='199edb31'/>
    <typedef-decl name='pt_ragdoll_settings' type-id='30a24eeb' id='eab9ad40'/>
    <typedef-decl name='pt_ray' type-id='8067d54e' id='5f6b8727'/>
    <typedef-decl name='pt_replication_api' type-id='2abf7833' id='2cfe916e'/>
    <typedef-decl name='pt_replication_info' type-id='34c03901' id='3290aef2'/>
    <typedef-decl name='pt_replication_settings' type-id='17af8524' id='1884e4ef'/>
    <typedef-decl name='pt_replication_status' type-id='6945649b' id='5907af74'/>
    <typedef-decl name='pt_replicator' type-id='ea3291ab' id='7d9dc778'/>
    <typedef-decl name='pt_result' type-id='3ff5601b' id='8663d5fc'/>
    <typedef-decl name='pt_rig' type-id='ea3291ab' id='5557efb1'/>
    <typedef-decl name='pt_setting' type-id='02a1b8ce' id='53e221e3'/>
    <typedef-decl name='pt_shape_settings' type-id='30cca8cd' id='ef5ad90e'/>
    <typedef-decl name='pt_skeleton' type-id='5a63ba41' id='6df66816'/>
    <typedef-decl name='pt_snapshot' type-id='ea3291ab' id='a68d6505'/>
    <typedef-decl name='pt_snapshot_api' type-id='4d448db1' id='4912e29a'/>
    <typedef-decl name='pt_snapshot_info' type-id='6f3d3c97' id='88c7b8ee'/>
    <typedef-decl name='pt_tick' type-id='2c7d96e7' id='be6430cc'/>
    <typedef-decl name='pt_tick_callback' type-id='d4ed419d' id='ec4d5fda'/>
    <typedef-decl name='pt_twist_limit' type-id='0552ae1d' id='fede3544'/>
    <typedef-decl name='pt_world' type-id='ea3291ab' id='3e1119eb'/>
    <typedef-decl name='pt_world_api' type-id='96e87941' id='e98bb174'/>
    <typedef-decl name='pt_world_settings' type-id='f7511a5e' id='f9a8c421'/>
    <typedef-decl name='pt_world_statistics' type-id='149e1448' id='0a62ed6f'/>
    <typedef-decl name='ptrdiff_t' type-id='95e97e5f' id='fc84bffe'/>
    <typedef-decl name='size_t' type-id='f0981eeb' id='b59d7dce'/>
    <typedef-decl name='uint16_t' type-id='253c2d2a' id='149c6638'/>
    <typedef-decl name='uint32_t' type-id='62f1140c' id='8f92235e'/>
    <typedef-decl name='uint64_t' type-id='8910171f' id='9c313c2d'/>
    <typedef-decl name='uint8_t' type-id='c51d6389' id='b96825af'/>
    <typedef-decl name='uint_fast16_t' type-id='f0981eeb' id='825e3f13'/>
    <typedef-decl name='uint_fast32_t' type-id='f0981eeb' id='b2cbde55'/>
    <typedef-decl name='uint_fast64_t' type-id='f0981eeb' id='8b6fa6c2'/>
    <typedef-decl name='uint_fast8_t' type-id='002ac4a6' id='74ceb242'/>
    <typedef-decl name='uint_least16_t' type-id='cb3515d8' id='188d82c6'/>
    <typedef-decl name='uint_least32_t' type-id='462ad2fe' id='719f6a80'/>
    <typedef-decl name='uint_least64_t' type-id='df70464d' id='f16cd063'/>
    <typedef-decl name='uint_least8_t' type-id='3c9f314f' id='37e32ef5'/>
    <typedef-decl name='uintmax_t' type-id='04d82f4b' id='f8b828c9'/>
    <typedef-decl name='uintptr_t' type-id='f0981eeb' id='e475ab95'/>
    <typedef-decl name='wchar_t' type-id='95e97e5e' id='928221d2'/>
    <array-type-def dimensions='1' type-id='b96825af' size-in-bits='512' id='b4ced8f2'>
      <subrange length='64' type-id='f0981eeb' id='b10be967'/>
    </array-type-def>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='9cac1fee'/>
    <type-decl name='unsigned char' size-in-bits='8' id='002ac4a6'/>
    <type-decl name='unsigned int' size-in-bits='32' id='f0981eec'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='f0981eeb'/>
    <type-decl name='unsigned short int' size-in-bits='16' id='f0981eed'/>
    <pointer-type-def type-id='ce5fe8b0' size-in-bits='64' id='7754206a'/>
    <pointer-type-def type-id='a84c031d' size-in-bits='64' id='26a90f95'/>
    <qualified-type-def type-id='a84c031d' const='yes' id='9b45d938'/>
    <pointer-type-def type-id='9b45d938' size-in-bits='64' id='80f4b756'/>
    <pointer-type-def type-id='d3259563' size-in-bits='64' id='474a63c7'/>
    <pointer-type-def type-id='d848af09' size-in-bits='64' id='d54bba5d'/>
    <qualified-type-def type-id='a6c45d85' const='yes' id='73f3791e'/>
    <pointer-type-def type-id='73f3791e' size-in-bits='64' id='bc47ccdc'/>
    <qualified-type-def type-id='43fa746f' const='yes' id='bae871ff'/>
    <pointer-type-def type-id='bae871ff' size-in-bits='64' id='10eb324f'/>
    <qualified-type-def type-id='256bc49d' const='yes' id='26e8374d'/>
    <pointer-type-def type-id='26e8374d' size-in-bits='64' id='a68f3725'/>
    <qualified-type-def type-id='deb2c453' const='yes' id='aded7843'/>
    <pointer-type-def type-id='aded7843' size-in-bits='64' id='35d48d4b'/>
    <qualified-type-def type-id='d7a2373b' const='yes' id='0e37d36b'/>
    <pointer-type-def type-id='0e37d36b' size-in-bits='64' id='a2e18f53'/>
    <qualified-type-def type-id='043e4495' const='yes' id='093181e5'/>
    <pointer-type-def type-id='093181e5' size-in-bits='64' id='47ef58dd'/>
    <qualified-type-def type-id='78f52d36' const='yes' id='b3302686'/>
    <pointer-type-def type-id='b3302686' size-in-bits='64' id='c0cce0c4'/>
    <qualified-type-def type-id='86df1efd' const='yes' id='7e5b626d'/>
    <pointer-type-def type-id='7e5b626d' size-in-bits='64' id='30dbb5c5'/>
    <qualified-type-def type-id='f7868563' const='yes' id='7aed8eb3'/>
    <pointer-type-def type-id='7aed8eb3' size-in-bits='64' id='1cf77adb'/>
    <qualified-type-def type-id='5186cfea' const='yes' id='e7ad065a'/>
    <pointer-type-def type-id='e7ad065a' size-in-bits='64' id='25612250'/>
    <qualified-type-def type-id='b907eb77' const='yes' id='a1875b07'/>
    <pointer-type-def type-id='a1875b07' size-in-bits='64' id='751487d7'/>
    <qualified-type-def type-id='a45beac4' const='yes' id='223d1ab4'/>
    <pointer-type-def type-id='223d1ab4' size-in-bits='64' id='8430e6ba'/>
    <qualified-type-def type-id='9ef980bf' const='yes' id='fed85baf'/>
    <pointer-type-def type-id='fed85baf' size-in-bits='64' id='b398125f'/>
    <qualified-type-def type-id='1b21c9d3' const='yes' id='a237eae3'/>
    <pointer-type-def type-id='a237eae3' size-in-bits='64' id='27069a6b'/>
    <qualified-type-def type-id='4cd2fcef' const='yes' id='f0983dbf'/>
    <pointer-type-def type-id='f0983dbf' size-in-bits='64' id='54a8f18f'/>
    <qualified-type-def type-id='895ce715' const='yes' id='df372285'/>
    <pointer-type-def type-id='df372285' size-in-bits='64' id='12cb997d'/>
    <qualified-type-def type-id='7555c07d' const='yes' id='779ba64d'/>
    <pointer-type-def type-id='779ba64d' size-in-bits='64' id='b106f425'/>
    <qualified-type-def type-id='2cfcc73e' const='yes' id='0a36276e'/>
    <pointer-type-def type-id='0a36276e' size-in-bits='64' id='573fd00c'/>
    <qualified-type-def type-id='a44629f1' const='yes' id='4385aa81'/>
    <pointer-type-def type-id='4385aa81' size-in-bits='64' id='f66bab31'/>
    <qualified-type-def type-id='8ba6d1a4' const='yes' id='4dc3e0d4'/>
    <pointer-type-def type-id='4dc3e0d4' size-in-bits='64' id='695b2fda'/>
    <qualified-type-def type-id='e43bbd62' const='yes' id='3451e052'/>
    <pointer-type-def type-id='3451e052' size-in-bits='64' id='d4e45ce8'/>
    <qualified-type-def type-id='10f05b2e' const='yes' id='a583777e'/>
    <pointer-type-def type-id='a583777e' size-in-bits='64' id='e1f4d93c'/>
    <qualified-type-def type-id='43c335d2' const='yes' id='0b1183a2'/>
    <pointer-type-def type-id='0b1183a2' size-in-bits='64' id='f4920f18'/>
    <qualified-type-def type-id='3309245c' const='yes' id='b69f7e6c'/>
    <pointer-type-def type-id='b69f7e6c' size-in-bits='64' id='c313c832'/>
    <qualified-type-def type-id='86402855' const='yes' id='6c5f8705'/>
    <pointer-type-def type-id='6c5f8705' size-in-bits='64' id='c961cefd'/>
    <qualified-type-def type-id='f4f4e05e' const='yes' id='7d17ad8e'/>
    <pointer-type-def type-id='7d17ad8e' size-in-bits='64' id='9046592c'/>
    <qualified-type-def type-id='8c6ba6d5' const='yes' id='d2eb70a5'/>
    <pointer-type-def type-id='d2eb70a5' size-in-bits='64' id='97a2311d'/>
    <qualified-type-def type-id='199edb31' const='yes' id='7bdd3f61'/>
    <pointer-type-def type-id='7bdd3f61' size-in-bits='64' id='484aa311'/>
    <qualified-type-def type-id='eab9ad40' const='yes' id='8f23ba10'/>
    <pointer-type-def type-id='8f23ba10' size-in-bits='64' id='8f3e294e'/>
    <qualified-type-def type-id='5f6b8727' const='yes' id='2d204e57'/>
    <pointer-type-def type-id='2d204e57' size-in-bits='64' id='86db8ec7'/>
    <qualified-type-def type-id='53e221e3' const='yes' id='5e95eeb3'/>
    <pointer-type-def type-id='5e95eeb3' size-in-bits='64' id='7f069adb'/>
    <qualified-type-def type-id='ef5ad90e' const='yes' id='13792a7e'/>
    <pointer-type-def type-id='13792a7e' size-in-bits='64' id='fbbda23c'/>
    <qualified-type-def type-id='6df66816' const='yes' id='805d1626'/>
    <pointer-type-def type-id='805d1626' size-in-bits='64' id='1e89b4e4'/>
    <qualified-type-def type-id='be6430cc' const='yes' id='493ad5fc'/>
    <pointer-type-def type-id='493ad5fc' size-in-bits='64' id='1d9e9fe2'/>
    <qualified-type-def type-id='f9a8c421' const='yes' id='73769ad1'/>
    <pointer-type-def type-id='73769ad1' size-in-bits='64' id='beb5f921'/>
    <qualified-type-def type-id='8f92235e' const='yes' id='b9930aae'/>
    <pointer-type-def type-id='b9930aae' size-in-bits='64' id='a6798dcc'/>
    <qualified-type-def type-id='b96825af' const='yes' id='2b61797f'/>
    <pointer-type-def type-id='2b61797f' size-in-bits='64' id='9f7200cf'/>
    <pointer-type-def type-id='a6c45d85' size-in-bits='64' id='361f7a7d'/>
    <pointer-type-def type-id='256bc49d' size-in-bits='64' id='52002b9c'/>
    <pointer-type-def type-id='e7aa6116' size-in-bits='64' id='fc822db7'/>
    <pointer-type-def type-id='deb2c453' size-in-bits='64' id='7d7b64dc'/>
    <pointer-type-def type-id='d7a2373b' size-in-bits='64' id='81a2054a'/>
    <pointer-type-def type-id='043e4495' size-in-bits='64' id='36099ff6'/>
    <pointer-type-def type-id='a031c97b' size-in-bits='64' id='868db728'/>
    <pointer-type-def type-id='b97f8c90' size-in-bits='64' id='9e603b3b'/>
    <pointer-type-def type-id='e93e5f84' size-in-bits='64' id='2a6ad2dd'/>
    <pointer-type-def type-id='434b98a4' size-in-bits='64' id='3871f007'/>
    <pointer-type-def type-id='ebfa8d27' size-in-bits='64' id='e635f9d4'/>
    <pointer-type-def type-id='4c33571c' size-in-bits='64' id='ab71f607'/>
    <pointer-type-def type-id='86a9a469' size-in-bits='64' id='c93fc53c'/>
    <pointer-type-def type-id='ea3291ab' size-in-bits='64' id='d4c1116a'/>
    <pointer-type-def type-id='5186cfea' size-in-bits='64' id='0d94149b'/>
    <pointer-type-def type-id='46ea3fe2' size-in-bits='64' id='451dd2a3'/>
    <pointer-type-def type-id='2d7e61ab' size-in-bits='64' id='067c7216'/>
    <pointer-type-def type-id='4cd2fcef' size-in-bits='64' id='7276fa74'/>
    <pointer-type-def type-id='895ce715' size-in-bits='64' id='9e49159a'/>
    <pointer-type-def type-id='7555c07d' size-in-bits='64' id='238a2834'/>
    <pointer-type-def type-id='947934e5' size-in-bits='64' id='17c19e52'/>
    <pointer-type-def type-id='56f9a638' size-in-bits='64' id='4feddfd5'/>
    <pointer-type-def type-id='7e82023f' size-in-bits='64' id='a4e90bb6'/>
    <pointer-type-def type-id='a44629f1' size-in-bits='64' id='2ba1cd22'/>
    <pointer-type-def type-id='dbfb1718' size-in-bits='64' id='67fab231'/>
    <pointer-type-def type-id='8ba6d1a4' size-in-bits='64' id='72a8fc5d'/>
    <pointer-type-def type-id='c3a5cb27' size-in-bits='64' id='b5ef6be8'/>
    <pointer-type-def type-id='49108fe9' size-in-bits='64' id='532e2eb0'/>
    <pointer-type-def type-id='a01f667a' size-in-bits='64' id='1b43e813'/>
    <pointer-type-def type-id='49dda453' size-in-bits='64' id='3fcce06c'/>
    <pointer-type-def type-id='3309245c' size-in-bits='64' id='eb14871f'/>
    <pointer-type-def type-id='f59e2050' size-in-bits='64' id='bbfef905'/>
    <pointer-type-def type-id='3290aef2' size-in-bits='64' id='51a37699'/>
    <pointer-type-def type-id='5907af74' size-in-bits='64' id='ae4ac7fb'/>
    <pointer-type-def type-id='7d9dc778' size-in-bits='64' id='3ff2b6f7'/>
    <pointer-type-def type-id='5557efb1' size-in-bits='64' id='08f95c12'/>
    <pointer-type-def type-id='53e221e3' size-in-bits='64' id='c2be94f4'/>
    <pointer-type-def type-id='ef5ad90e' size-in-bits='64' id='dbabae3d'/>
    <pointer-type-def type-id='a68d6505' size-in-bits='64' id='caa4e574'/>
    <pointer-type-def type-id='88c7b8ee' size-in-bits='64' id='eefe87df'/>
    <pointer-type-def type-id='ec4d5fda' size-in-bits='64' id='37513623'/>
    <pointer-type-def type-id='3e1119eb' size-in-bits='64' id='078cc284'/>
    <pointer-type-def type-id='f9a8c421' size-in-bits='64' id='242c01c4'/>
    <pointer-type-def type-id='0a62ed6f' size-in-bits='64' id='fd46acae'/>
    <pointer-type-def type-id='b59d7dce' size-in-bits='64' id='78c01427'/>
    <pointer-type-def type-id='21b35d0c' size-in-bits='64' id='a855dd7e'/>
    <pointer-type-def type-id='78c73970' size-in-bits='64' id='da22149a'/>
    <pointer-type-def type-id='22f518de' size-in-bits='64' id='a59031d0'/>
    <pointer-type-def type-id='5419f1fc' size-in-bits='64' id='d4ccfc96'/>
    <pointer-type-def type-id='7d029d3d' size-in-bits='64' id='207d0ed1'/>
    <pointer-type-def type-id='d32dd495' size-in-bits='64' id='6347fc31'/>
    <pointer-type-def type-id='dbc01353' size-in-bits='64' id='cd32c8e7'/>
    <pointer-type-def type-id='8982f32c' size-in-bits='64' id='117c98ee'/>
    <pointer-type-def type-id='2a7b54e8' size-in-bits='64' id='b04b537a'/>
    <pointer-type-def type-id='f68a1a01' size-in-bits='64' id='72b20b4d'/>
    <pointer-type-def type-id='3ddf3951' size-in-bits='64' id='1d1955ad'/>
    <pointer-type-def type-id='6aec3b76' size-in-bits='64' id='6efd42b8'/>
    <pointer-type-def type-id='699cd6db' size-in-bits='64' id='a140c897'/>
    <pointer-type-def type-id='785667b4' size-in-bits='64' id='8fd9899e'/>
    <pointer-type-def type-id='40e30b4e' size-in-bits='64' id='5b8e7810'/>
    <pointer-type-def type-id='d8a03614' size-in-bits='64' id='54650306'/>
    <pointer-type-def type-id='e5801e1a' size-in-bits='64' id='34f5de3c'/>
    <pointer-type-def type-id='32c2c381' size-in-bits='64' id='5fd17315'/>
    <pointer-type-def type-id='df5f90b3' size-in-bits='64' id='25a3b9cf'/>
    <pointer-type-def type-id='ff7418ea' size-in-bits='64' id='43ec2134'/>
    <pointer-type-def type-id='22a01b4c' size-in-bits='64' id='08e97e16'/>
    <pointer-type-def type-id='6de918ce' size-in-bits='64' id='27804ac0'/>
    <pointer-type-def type-id='c0fc87e4' size-in-bits='64' id='095b192e'/>
    <pointer-type-def type-id='8c3b8779' size-in-bits='64' id='f233bbf5'/>
    <pointer-type-def type-id='4d010dc9' size-in-bits='64' id='f338dc25'/>
    <pointer-type-def type-id='8d968c85' size-in-bits='64' id='eb7cf401'/>
    <pointer-type-def type-id='727fe650' size-in-bits='64' id='5704844a'/>
    <pointer-type-def type-id='c8b8c17c' size-in-bits='64' id='54e6262e'/>
    <pointer-type-def type-id='2dd36c01' size-in-bits='64' id='48c2eb5d'/>
    <pointer-type-def type-id='75384e94' size-in-bits='64' id='30751d16'/>
    <pointer-type-def type-id='00021db0' size-in-bits='64' id='828dee8a'/>
    <pointer-type-def type-id='c3b97e17' size-in-bits='64' id='edaef35b'/>
    <pointer-type-def type-id='9007e0cf' size-in-bits='64' id='a2604533'/>
    <pointer-type-def type-id='e2d01373' size-in-bits='64' id='1105666f'/>
    <pointer-type-def type-id='22395a77' size-in-bits='64' id='5aba0e5b'/>
    <pointer-type-def type-id='0eb323d5' size-in-bits='64' id='6e1d7631'/>
    <pointer-type-def type-id='c607a50a' size-in-bits='64' id='d539e914'/>
    <pointer-type-def type-id='af651a36' size-in-bits='64' id='5838fe90'/>
    <pointer-type-def type-id='175a6ddf' size-in-bits='64' id='41272203'/>
    <pointer-type-def type-id='47df34f8' size-in-bits='64' id='b83684aa'/>
    <pointer-type-def type-id='d5220a94' size-in-bits='64' id='a7d7d43e'/>
    <pointer-type-def type-id='0559f1a2' size-in-bits='64' id='f56d3134'/>
    <pointer-type-def type-id='a602ca0a' size-in-bits='64' id='b301fddc'/>
    <pointer-type-def type-id='184e0039' size-in-bits='64' id='3114bbe5'/>
    <pointer-type-def type-id='8f40fa11' size-in-bits='64' id='bda0efad'/>
    <pointer-type-def type-id='dbf150f1' size-in-bits='64' id='bf5860bd'/>
    <pointer-type-def type-id='3dd8c13d' size-in-bits='64' id='1050b821'/>
    <pointer-type-def type-id='92b97191' size-in-bits='64' id='b96bf6bd'/>
    <pointer-type-def type-id='a281e64d' size-in-bits='64' id='478e21d9'/>
    <pointer-type-def type-id='ef7f821d' size-in-bits='64' id='da5b2ca1'/>
    <pointer-type-def type-id='2b5bceec' size-in-bits='64' id='b40abc2e'/>
    <pointer-type-def type-id='1767d432' size-in-bits='64' id='c997e71c'/>
    <pointer-type-def type-id='23c9688c' size-in-bits='64' id='8a2bc056'/>
    <pointer-type-def type-id='75a109a7' size-in-bits='64' id='2e366253'/>
    <pointer-type-def type-id='b039e6c3' size-in-bits='64' id='9745877f'/>
    <pointer-type-def type-id='d439e85b' size-in-bits='64' id='8d36ed77'/>
    <pointer-type-def type-id='ab4265cf' size-in-bits='64' id='f8fd98eb'/>
    <pointer-type-def type-id='690c719e' size-in-bits='64' id='078c62b8'/>
    <pointer-type-def type-id='fb03a3d9' size-in-bits='64' id='0a05688d'/>
    <pointer-type-def type-id='79ba7361' size-in-bits='64' id='54c84b2d'/>
    <pointer-type-def type-id='90f3a22d' size-in-bits='64' id='e082e669'/>
    <pointer-type-def type-id='52145dd9' size-in-bits='64' id='4f172265'/>
    <pointer-type-def type-id='8e713687' size-in-bits='64' id='84eb71a3'/>
    <pointer-type-def type-id='94cfe528' size-in-bits='64' id='cbed65c2'/>
    <pointer-type-def type-id='888992b6' size-in-bits='64' id='2e5d75a8'/>
    <pointer-type-def type-id='2e7ab65a' size-in-bits='64' id='8fef7804'/>
    <pointer-type-def type-id='3631c627' size-in-bits='64' id='dc88f8fb'/>
    <pointer-type-def type-id='d0b2c47c' size-in-bits='64' id='71f9bfb6'/>
    <pointer-type-def type-id='c82ef875' size-in-bits='64' id='72e43f71'/>
    <pointer-type-def type-id='fe0bcc3f' size-in-bits='64' id='dc3bb6bb'/>
    <pointer-type-def type-id='39c433e1' size-in-bits='64' id='a897d8e5'/>
    <pointer-type-def type-id='d439e85c' size-in-bits='64' id='8d36ed78'/>
    <pointer-type-def type-id='ecc42366' size-in-bits='64' id='bd7d5210'/>
    <pointer-type-def type-id='e08af7e1' size-in-bits='64' id='cdf4fd55'/>
    <pointer-type-def type-id='4b08e169' size-in-bits='64' id='d1375625'/>
    <pointer-type-def type-id='256fadde' size-in-bits='64' id='e5fb3da0'/>
    <pointer-type-def type-id='fae2afba' size-in-bits='64' id='7b58ffcc'/>
    <pointer-type-def type-id='5789f1b1' size-in-bits='64' id='84d2e885'/>
    <pointer-type-def type-id='9e5b20a6' size-in-bits='64' id='6f40ccb0'/>
    <pointer-type-def type-id='d3d78d72' size-in-bits='64' id='adf21b44'/>
    <pointer-type-def type-id='9057090a' size-in-bits='64' id='7a9a8964'/>
    <pointer-type-def type-id='cced9f86' size-in-bits='64' id='f0212170'/>
    <pointer-type-def type-id='9180ea12' size-in-bits='64' id='36992a04'/>
    <pointer-type-def type-id='fdb31ee5' size-in-bits='64' id='43d860e9'/>
    <pointer-type-def type-id='04c62f4f' size-in-bits='64' id='75f9887b'/>
    <pointer-type-def type-id='0b94ae35' size-in-bits='64' id='96b51149'/>
    <pointer-type-def type-id='5158ffae' size-in-bits='64' id='6732ccc0'/>
    <pointer-type-def type-id='b1f5efea' size-in-bits='64' id='fa03b194'/>
    <pointer-type-def type-id='223535f4' size-in-bits='64' id='43ca247e'/>
    <pointer-type-def type-id='b8f6962c' size-in-bits='64' id='a86e7f7e'/>
    <pointer-type-def type-id='7fe05aed' size-in-bits='64' id='ca32f2a9'/>
    <pointer-type-def type-id='25f863b6' size-in-bits='64' id='4dad03f8'/>
    <pointer-type-def type-id='0adad62f' size-in-bits='64' id='242455e3'/>
    <pointer-type-def type-id='e9029b5e' size-in-bits='64' id='4d699180'/>
    <pointer-type-def type-id='b7f705c0' size-in-bits='64' id='78bcdd92'/>
    <pointer-type-def type-id='2b15d71a' size-in-bits='64' id='66dc88e4'/>
    <pointer-type-def type-id='f8aa8152' size-in-bits='64' id='324725a4'/>
    <pointer-type-def type-id='54e95ebd' size-in-bits='64' id='f003d6e1'/>
    <pointer-type-def type-id='a428cc3e' size-in-bits='64' id='c0111350'/>
    <pointer-type-def type-id='8e713688' size-in-bits='64' id='84eb71a4'/>
    <pointer-type-def type-id='05e60003' size-in-bits='64' id='a339c51f'/>
    <pointer-type-def type-id='ad537460' size-in-bits='64' id='fdc3eb82'/>
    <pointer-type-def type-id='1fe291f5' size-in-bits='64' id='ca5a30e1'/>
    <pointer-type-def type-id='2d6afecd' size-in-bits='64' id='bef88d41'/>
    <pointer-type-def type-id='8f92235e' size-in-bits='64' id='90421557'/>
    <pointer-type-def type-id='9c313c2d' size-in-bits='64' id='5d6479ae'/>
    <pointer-type-def type-id='3ebe8bc6' size-in-bits='64' id='cac7f4a8'/>
    <pointer-type-def type-id='c5c76c9c' size-in-bits='64' id='b7f9d8e6'/>
    <pointer-type-def type-id='7c31115f' size-in-bits='64' id='de26e0e3'/>
    <pointer-type-def type-id='65c9a2a8' size-in-bits='64' id='1f6ac5aa'/>
    <pointer-type-def type-id='48b5725f' size-in-bits='64' id='eaa32e2f'/>
    <pointer-type-def type-id='57ccdeed' size-in-bits='64' id='af778089'/>
    <pointer-type-def type-id='372c10fc' size-in-bits='64' id='71b26e6e'/>
    <type-decl name='void' id='48b5725f'/>
    <function-decl name='pt_abi_surface' mangled-name='pt_abi_surface' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pt_abi_surface'>
      <parameter type-id='4feddfd5' name='library'/>
      <parameter type-id='3871f007' name='entry'/>
      <return type-id='48b5725f'/>
    </function-decl>
    <function-type size-in-bits='64' id='ce5fe8b0'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='9c313c2d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='c894953d'/>
    </function-type>
    <function-type size-in-bits='64' id='d3259563'>
      <parameter type-id='2a6ad2dd'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='d848af09'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='8f92235e'/>
      <return type-id='80f4b756'/>
    </function-type>
    <function-type size-in-bits='64' id='d29c9785'>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='f4920f18'/>
    </function-type>
    <function-type size-in-bits='64' id='21b35d0c'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='22f518de'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='78c73970'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='ab71f607'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='5419f1fc'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='7f069adb'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='7d029d3d'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='c2be94f4'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='d32dd495'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='bc47ccdc'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='c93fc53c'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='dbc01353'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='a68f3725'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a2e18f53'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='8982f32c'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='a68f3725'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='c313c832'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='2a7b54e8'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='a68f3725'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='81a2054a'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='f68a1a01'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='25612250'/>
      <parameter type-id='c93fc53c'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='3ddf3951'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='751487d7'/>
      <parameter type-id='26a90f95'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='6aec3b76'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='54a8f18f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='80f4b756'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='699cd6db'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='54a8f18f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='12cb997d'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='785667b4'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='54a8f18f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='573fd00c'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='40e30b4e'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='54a8f18f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='17c19e52'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='d8a03614'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='b106f425'/>
      <parameter type-id='12cb997d'/>
      <parameter type-id='7276fa74'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='e5801e1a'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='f66bab31'/>
      <parameter type-id='c93fc53c'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='32c2c381'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='c961cefd'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='df5f90b3'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='1e89b4e4'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='08f95c12'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='ff7418ea'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='beb5f921'/>
      <parameter type-id='078cc284'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='22a01b4c'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='242c01c4'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='6de918ce'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3fcce06c'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='c0fc87e4'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='caa4e574'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='8c3b8779'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='4d010dc9'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='c894953d'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='af651a36'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='ea3291ab'/>
      <parameter type-id='80f4b756'/>
      <parameter type-id='7f069adb'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='ecc42366'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='bc47ccdc'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='e08af7e1'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='bc47ccdc'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9046592c'/>
      <parameter type-id='451dd2a3'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='8f40fa11'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='f59e2050'/>
      <parameter type-id='10eb324f'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='dbf150f1'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='f59e2050'/>
      <parameter type-id='10eb324f'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='ef7f821d'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='a68f3725'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eb14871f'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='8d968c85'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='35d48d4b'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='4b08e169'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='35d48d4b'/>
      <parameter type-id='a2e18f53'/>
      <parameter type-id='fbbda23c'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='52002b9c'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='94cfe528'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='5557efb1'/>
      <parameter type-id='47ef58dd'/>
      <parameter type-id='b398125f'/>
      <parameter type-id='36099ff6'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='727fe650'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='c0cce0c4'/>
      <parameter type-id='695b2fda'/>
      <parameter type-id='9046592c'/>
      <parameter type-id='67fab231'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='256fadde'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='30dbb5c5'/>
      <parameter type-id='a4e90bb6'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='fae2afba'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='8430e6ba'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='2b5bceec'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='d4e45ce8'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='1767d432'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='e1f4d93c'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='3dd8c13d'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='f59e2050'/>
      <parameter type-id='c313c832'/>
      <parameter type-id='36099ff6'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='5789f1b1'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='484aa311'/>
      <parameter type-id='10eb324f'/>
      <parameter type-id='bbfef905'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='9e5b20a6'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='86db8ec7'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9046592c'/>
      <parameter type-id='451dd2a3'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='d3d78d72'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='86db8ec7'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9046592c'/>
      <parameter type-id='451dd2a3'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='175a6ddf'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='ea3291ab'/>
      <parameter type-id='7f069adb'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='ad537460'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='7f069adb'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9e49159a'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='9057090a'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='fbbda23c'/>
      <parameter type-id='c0cce0c4'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9046592c'/>
      <parameter type-id='451dd2a3'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='cced9f86'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='fbbda23c'/>
      <parameter type-id='c313c832'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='9046592c'/>
      <parameter type-id='451dd2a3'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='9180ea12'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='fbbda23c'/>
      <parameter type-id='c313c832'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='a6c45d85'/>
      <parameter type-id='9046592c'/>
      <parameter type-id='451dd2a3'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='c8b8c17c'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='fbbda23c'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='fdb31ee5'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='beb5f921'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='888992b6'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='5557efb1'/>
      <parameter type-id='a6798dcc'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='04c62f4f'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='a6c45d85'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='22395a77'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='86a9a469'/>
      <parameter type-id='361f7a7d'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='0b94ae35'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='52002b9c'/>
      <parameter type-id='81a2054a'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='92b97191'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='f59e2050'/>
      <parameter type-id='52002b9c'/>
      <parameter type-id='7276fa74'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='5158ffae'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='52002b9c'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='2dd36c01'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='fc822db7'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='75384e94'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='7d7b64dc'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='b1f5efea'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='7d7b64dc'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='00021db0'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='868db728'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='e2d01373'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='a031c97b'/>
      <parameter type-id='9e603b3b'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='223535f4'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='e635f9d4'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='0eb323d5'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='86a9a469'/>
      <parameter type-id='0d94149b'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='b8f6962c'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='067c7216'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='47df34f8'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='ea3291ab'/>
      <parameter type-id='7276fa74'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='0559f1a2'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='4cd2fcef'/>
      <parameter type-id='9e49159a'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='a602ca0a'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='4cd2fcef'/>
      <parameter type-id='238a2834'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='c607a50a'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='86a9a469'/>
      <parameter type-id='2ba1cd22'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='7fe05aed'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='72a8fc5d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='23c9688c'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='b5ef6be8'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='25f863b6'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='532e2eb0'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='184e0039'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='49108fe9'/>
      <parameter type-id='1b43e813'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='d5220a94'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='ea3291ab'/>
      <parameter type-id='c2be94f4'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='0adad62f'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='dbabae3d'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='39c433e1'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='a68d6505'/>
      <parameter type-id='eefe87df'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='75a109a7'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='37513623'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='e9029b5e'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='242c01c4'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='b7f705c0'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='fd46acae'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='a281e64d'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='f59e2050'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='a428cc3e'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='5d6479ae'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='d439e85b'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='d439e85c'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='a68d6505'/>
      <parameter type-id='3e1119eb'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='c3b97e17'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='c894953d'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='2e7ab65a'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='5557efb1'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='47ef58dd'/>
      <parameter type-id='b398125f'/>
      <parameter type-id='36099ff6'/>
      <parameter type-id='361f7a7d'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='ab4265cf'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='1cf77adb'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='2b15d71a'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='868db728'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='690c719e'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='d4c1116a'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='f8aa8152'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9e49159a'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='b039e6c3'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='51a37699'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='fb03a3d9'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='ae4ac7fb'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='54e95ebd'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='3ff2b6f7'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='9007e0cf'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='256bc49d'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='dbabae3d'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='fe0bcc3f'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='5557efb1'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='79ba7361'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='9c313c2d'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='3631c627'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='5557efb1'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='7f069adb'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='d0b2c47c'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='5557efb1'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='c2be94f4'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='c82ef875'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='5557efb1'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='90f3a22d'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='52145dd9'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <parameter type-id='90421557'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='8e713687'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='7d9dc778'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='8e713688'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='05e60003'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='3e1119eb'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='1fe291f5'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='2d6afecd'>
      <parameter type-id='2a6ad2dd'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='78c01427'/>
      <return type-id='8663d5fc'/>
    </function-type>
    <function-type size-in-bits='64' id='3ebe8bc6'>
      <parameter type-id='2a6ad2dd'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='c5c76c9c'>
      <parameter type-id='eaa32e2f'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='d4ed419d'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='1d9e9fe2'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='7c31115f'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b7f9d8e6'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='8f92235e'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='65c9a2a8'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='48b5725f'/>
    </function-type>
    <function-type size-in-bits='64' id='57ccdeed'>
      <parameter type-id='80f4b756'/>
      <parameter type-id='8f92235e'/>
      <return type-id='eaa32e2f'/>
    </function-type>
    <function-type size-in-bits='64' id='372c10fc'>
      <parameter type-id='eaa32e2f'/>
      <parameter type-id='b59d7dce'/>
      <parameter type-id='b59d7dce'/>
      <return type-id='eaa32e2f'/>
    </function-type>
  </abi-instr>
</abi-corpus>
